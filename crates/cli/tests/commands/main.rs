//! The binary, run as a user would run it.

mod bundle;
mod classify;
mod lapsvm;
mod limits;
mod others;
mod snapshots;
mod stock;
mod streams;
mod teach;
mod track;
mod training;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// Three reports: a liver lesion, a normal liver and a lung nodule.
const TABLE: &str = "\
Accession;MRN;Exam Date;Report
A1;00417;14.03.2025;Segment VI holds a 24 mm liver mass with washout, in keeping with HCC.
A2;00417;02.07.2025;The liver is normal in size and texture. No focal lesion.
A3;00932;05.11.2025;Spiculated 11 mm nodule in the left lower lobe. Follow-up CT in 3 months is advised.
";

/// An empty folder to run in.
struct Folder(TempDir);

/// What a run printed, and its exit code.
struct Run {
    code: i32,
    out: String,
    messages: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, content)| folder.write(name, content));
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_radsift"));
        command.args(words.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, words: &str) -> Run {
        self.pipe("", words)
    }

    fn pipe(&self, input: &str, words: &str) -> Run {
        let mut child = self.command(words).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input.as_bytes()));
            child.wait_with_output().unwrap()
        });
        let [out, messages] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap(), out, messages }
    }
}

impl Run {
    fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn ids(&self) -> Vec<String> {
        self.lines().iter().map(|line| line["id"].as_str().unwrap().to_owned()).collect()
    }

    #[track_caller]
    fn says(&self, code: i32, words: &str) {
        assert!(
            self.code == code && self.messages.contains(words),
            "{}: {}",
            self.code,
            self.messages
        );
    }
}

/// The bundled conditions' names.
fn conditions() -> Vec<String> {
    radsift_model::Condition::shipped().into_iter().map(|condition| condition.name).collect()
}

/// The file of a bundled model.
fn model_file(condition: &str) -> Vec<u8> {
    radsift_model::bundled()
        .iter()
        .find(|model| model.condition().name == condition)
        .unwrap()
        .to_bytes()
}
