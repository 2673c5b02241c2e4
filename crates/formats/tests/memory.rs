//! Files that would swell in memory are refused, under a cap that aborts the test.

#[path = "read/xlsx.rs"]
mod xlsx;

use std::alloc::System;
use std::io::{self, Read};

use cap::Cap;
use radsift_formats::{Input, Pass, Source, read_all};

#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, 640 << 20);

const SIZE: usize = 250 << 20;

/// A start, and then one piece over and over, made as it is read.
struct Repeated(&'static str, &'static str);

impl Source for Repeated {
    fn open(&self, _: Pass) -> io::Result<Box<dyn Read + '_>> {
        let block = self.1.repeat((1 << 16) / self.1.len()).into_bytes();
        Ok(Box::new(self.0.as_bytes().chain(Cycle(io::Cursor::new(block))).take(self.size())))
    }

    fn size(&self) -> u64 {
        SIZE as u64
    }
}

struct Cycle(io::Cursor<Vec<u8>>);

impl Read for Cycle {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.set_position(self.0.position() % self.0.get_ref().len() as u64);
        self.0.read(out)
    }
}

fn refusal(name: &str, source: impl Source) -> String {
    let import = read_all(&[Input::new(name, source)]);
    assert_eq!((import.tally.records(), import.failures.len()), (0, 1), "{name}");
    import.failures[0].error.to_string()
}

/// One test, so that the cases do not share the cap.
#[test]
fn swelling_files_are_refused() {
    let message = "MSH|^~\\&\rOBR|1||A\rOBX|1|TX|||";
    for (name, start, piece, cause) in [
        ("a.csv", "id,text\n", ",", "a line is over the limit of 32 MB"),
        ("a.json", "[", "0,", "over 1000000 items"),
        ("a.json", "[", "{\"a\":0},", "over 1000000 items"),
        ("a.json", "[[", "[0],", "over 5000000 values"),
        ("a.json", "{\"reports\":[", "{\"a\":0},", "over 1000000 objects"),
        ("a.hl7", message, "|", "over the limit of 64 MB"),
        ("a.hl7", message, "\rOBX|", "over 100000 segments"),
        ("a.hl7", message, "~~~~~~~~\n", "over 2000000 fields"),
    ] {
        let said = refusal(name, Repeated(start, piece));
        assert!(said.contains(cause), "{start}{piece}: {said}");
    }
    let commas = format!("id,text\n{}", ",".repeat(30 << 20));
    assert!(refusal("a.csv", commas.as_bytes()).contains("over 16384 cells"));

    let long = "Mass. ".repeat(200_000);
    let (tall, wide) = ([vec!["text"], vec!["$"; 5_000]].concat(), ["$"; 5_000].join("|"));
    assert!(refusal("a", &xlsx::sharing(&[&tall], &long)[..]).contains("repeat over 256 MB"));
    assert!(refusal("a", &xlsx::sharing(&[&["text", &wide]], &long)[..]).contains("a row is over"));
}
