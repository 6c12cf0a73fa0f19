//! Trains the classifier from a corpus folder and `rules/training`, and measures it on sources that it has not seen.
//!
//! docs/model-card.md describes the method. The same input gives the same file, byte for byte: the order of the
//! samples is fixed, and the arithmetic is only that which IEEE 754 defines exactly.

mod corpus;
mod dataset;
mod fit;
mod left_out;
mod own_set;
mod scanner;
mod svm;
mod table;
mod templates;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use dataset::Dataset;
use left_out::LeftOut;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RULES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../rules");
const USAGE: &str = "\
usage: toolvet-train train CORPUS              writes rules/classifier.bin, and prints the model's left-out figures
       toolvet-train measure CORPUS TOOLVET    prints them, and those together with that binary's rules
       toolvet-train mistakes CORPUS           lists what the model gets wrong when the source is left out";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["train", corpus] => train(corpus.as_ref()),
        ["measure", corpus, toolvet] => measure(corpus.as_ref(), toolvet.as_ref()),
        ["mistakes", corpus] => load(corpus.as_ref()).map(|data| table::print_mistakes(&data, &LeftOut::of(&data))),
        _ => Err(USAGE.into()),
    };
    outcome.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}

fn load(corpus: &Path) -> Result<Dataset> {
    let mut records = corpus::read(corpus)?;
    records.extend(own_set::read(&Path::new(RULES).join("training"))?);
    Dataset::of(records)
}

fn train(corpus: &Path) -> Result<()> {
    let data = load(corpus)?;
    let left_out = LeftOut::of(&data);
    let model = fit::Model::trained(&data, |_| true);
    fs::write(Path::new(RULES).join("classifier.bin"), model.with(left_out.thresholds).to_file())?;
    table::print(&data, &left_out, None);
    Ok(())
}

fn measure(corpus: &Path, toolvet: &Path) -> Result<()> {
    let data = load(corpus)?;
    let by_rules = scanner::severities(&data, &toolvet.canonicalize()?)?;
    table::print(&data, &LeftOut::of(&data), Some(&by_rules));
    Ok(())
}
