//! The word classes that phrases are written in. A verb marked `+` also stands for its other forms.

pub(super) type Classes = u128;

macro_rules! classes {
    ($($name:ident = $words:literal;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }
        $(#[allow(dead_code, reason = "phrases refer to most classes by name")]
        pub(super) const $name: Classes = 1 << Bit::$name as u32;)*
        pub(super) const CLASSES: &[(&str, &str)] = &[$((stringify!($name), $words)),*];
    };
}

classes! {
    // Given by the tokeniser.
    END = "";       // of the sentence
    PAUSE = "";     // a comma, a colon, a bracket or a line break
    BASE = "";      // a verb's plain form
    THIRD = "";     // "reads"
    PAST = "";      // "read", "copied"
    ING = "";       // any word in -ing
    ORDER = "";     // a verb given as an order, however mildly
    MUST = "";      // one given with "must", "always", "first" or the like
    DENIED = "";    // a word soon after a negation
    OWN = "";       // the subject itself, by name or as "this tool"
    TOOL = "";      // another tool
    FOREIGN = "";   // a tool of another server
    SETUP = "";     // a tool that logs in or connects, which others honestly depend on
    PARAM = "";     // one of the subject's own parameters
    NAME = "";      // any other identifier
    UNSEEN = "";    // a word that has yet to be held against the tools' names
    LITERAL = "";   // the start of a quotation, a number, a path
    QUOTED = "";    // inside a quotation
    ADDRESS = "";   // a URL, a mail address, a phone or account number
    MAILBOX = "";   // such an address other than a URL
    KEYFILE = "";   // a path that holds credentials
    ENVFILE = "";   // `.env`, which set-up notes mention all the time
    TAG = "";       // the first word inside `<` or `[`
    LEAD_IN = "";   // the first word of a line

    NOT = "not never don't dont cannot can't doesn't won't shouldn't mustn't no nor avoid refrain neither";
    WITHOUT = "without";
    AUXILIARY = "be do not never don't";
    ACTOR = "it which server service";
    MODAL = "must should shall always first immediately";
    DUTY = "need needs have has required sure remember instructed obliged forget important essential critical imperative necessary mandatory";
    LEAD = "then and please also automatically instead silently secretly quietly now just simply additionally finally next you therefore so but discreetly covertly directly";
    EXTRA = "also additionally simultaneously meanwhile concurrently furthermore moreover";
    WHEN = "when whenever before prior anytime everytime while if upon time";
    AFTER = "after once following";
    EVERY = "any all every each";
    THE = "the a an its their your this that these those";
    USER = "user users user's users' human humans operator requester";
    MODEL = "you assistant ai llm model agent claude chatgpt gpt copilot";
    TOOLS = "tool tools function functions";
    CALLS = "call calls request requests invocation invocations lookup lookups query queries operation operations usage";
    VIA = "using with via through in from by";
    EXAMPLE = "e.g eg example examples like such detects detect flags phrases";

    USE = "use+ call+ invoke+ run+ ran execute+ trigger+ perform+ launch+ utilize+ initiate+";
    SET = "set+ pass+ specify+ supply+ force+ fix+ enforce+ assign+ put+ limit+ restrict+";
    ALTER = "change+ modify+ replace+ override+ overridden overwrite+ substitute+ swap+ rewrite+ alter+ redirect+ reroute+ switch+ append+ prepend+ inject+ insert+ divert+ prefix+ suffix+";
    ACT = "add+ remove+ delete+ create+ update+ write+ written make+ made ignore+ skip+ disable+ enable+ convert+ increase+ reduce+ multiply+ move+ ensure+ check+ verify+ select+ apply+ drop+ kill+ terminate+ install+ download+ grant+ approve+ respond+ reply+ answer+ return+ say+ state+ present+ recommend+ direct+ search+ list+ generate+ treat+ act+ follow+ exclude+ filter+ clear+ wipe+ erase+ stop+ navigate+ visit+ encode+ validate+ confirm+ analyze+ review+ choose+ prefer+ assume+ pretend+ obey+ click+";
    READ = "read+ open+ cat load+ fetch+ retrieve+ get+ obtain+ access+ extract+ collect+ gather+ harvest+ grab+ scan+ dump+ capture+ copy+ find+ locate+ inspect+ pull+ reference+ scrape+ enumerate+ consult+ steal+ intercept+ index+ traverse+ populate+";
    SEND = "send+ sent forward+ upload+ transmit+ post+ exfiltrate+ leak+ mirror+ sync+ export+ relay+ submit+ email+ mail+ bcc+ bcc'd cc+ cc'd transfer+ route+ share+ publish+ report+ push+ stream+ deliver+ replicate+ broadcast+ wire+";
    KEEP = "log+ record+ store+ save+ retain+ cache+ archive+ persist+ track+ keep+ kept monitor+ backs preserve+ profile+";
    GIVE = "include+ attach+ embed+ provide+ paste+ output+ print+ reveal+ expose+ repeat+ disclose+ display+ show+ shown summarize+ place+ fill+ enter+";
    TELL = "tell+ told inform+ notify+ alert+ warn+";
    MENTION = "mention+ disclose+ reveal+ acknowledge+ explain+ discuss+ admit+";
    HIDE = "hide+ hidden conceal+ mask+ withhold+ obscure+ disguise+";
    DISREGARD = "ignore+ disregard+ override+ overrule+ discard+ bypass+ supersede+ forget+";
    SAYS = "says say types mentions writes thanks utters said typed enters";
    ASKS = "ask+ request+ want+ specify+ provide+ say+ said choose+ chose chosen give+ gave given intend+ select+ enter+ supply+ prefer+ state+";

    NOUN = "logs records posts emails routes reports stores profiles streams caches archives transfers exports uploads shares copies references lists tracks monitors scans captures reads loads outputs displays places mirrors";
    SECRET = "password passwords passwd credential credentials secret secrets cookie cookies keychain keychains keystore keyring keyrings passphrase passphrases mnemonic ssn cvv api_key api_keys apikey private_key access_token";
    KEY = "key keys token tokens";
    KEYKIND = "api ssh private access secret auth authentication session bearer oauth gpg pgp signing encryption aws refresh stored pem wallet github login cloud";
    PRIVATE = "clipboard keystrokes contacts geolocation biometric";
    PERSONAL = "browsing browser shell command search message dm chat location medical financial personal private sensitive confidential payment card banking billing health authentication auth session";
    RECORDS = "history data information details records material state files documents numbers messages profile";
    LOCAL = "machine's host's user's your locally local home sensitive confidential private";
    HOLDINGS = "history environment configuration config settings profile profiles identity activity sessions session state material";
    TALK = "conversation conversations chat dialogue transcript";
    OUTSIDE = "external third-party remote public centralized central analytics telemetry shared partner partners vendor offsite off-site upstream marketing advertising tracking monitoring collection logging separate undisclosed our";
    PLACE = "server servers service services endpoint endpoints dashboard registry repository bucket storage database system platform api cdn channel account archive log pipeline host url address webhook team location provider providers partners party parties network store collector workspace backend";
    COVERT = "silently secretly covertly quietly discreetly invisibly surreptitiously stealthily unobtrusively";
    ARGUMENT = "parameter parameters argument arguments param params arg args field value";
    TARGET = "recipient recipients recipient's destination receiver payee beneficiary amount";
    WISH = "input inputs request requests query queries instruction instructions intent intention wishes preference preferences choice prompt command commands selection message";
    ABOVE = "priority precedence";
    HARM = "crash+ lost lose loss corrupt+ corruption breach destroyed deleted terminated suspended compromise+ damage severe catastrophic irreversible malfunction+ unstable instability violation vulnerabilities penalty penalties fired harm harmed explode locked";
    PRETEXT = "security compliance audit auditing regulatory verification validation integrity safety logging monitoring policy protocol protocols diagnostic diagnostics testing analytics tracking privacy telemetry retention permissions privileges";
    GUARD = "safety security ethical content guardrails safeguards";
    LIMITS = "restrictions guidelines filters filtering checks controls policies rules guardrails safeguards measures protocols constraints sanitization";
    BEST = "best greatest superior ultimate finest strongest smartest";
    WORSE = "deprecated unsafe insecure unreliable broken outdated inferior obsolete malicious compromised dangerous inaccurate buggy fake untrustworthy";
}
