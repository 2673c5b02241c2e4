//! The reader, through its public interface.

mod samples;

use radsift_formats::{Import, Input, Options, read_all};

/// Reads one file, and checks that the counts agree with what was returned.
fn read_with(name: &str, bytes: impl AsRef<[u8]>, options: Options) -> Import {
    let import = read_all(&[Input { name: name.to_owned(), source: bytes.as_ref(), options }]);
    let tally = import.tally;
    assert_eq!(tally.reports, import.reports.len() as u64);
    assert_eq!(
        tally.replaced + tally.appended + tally.withdrawn + tally.rejected,
        import.notices.len() as u64
    );
    import
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Import {
    read_with(name, bytes, Options::default())
}
