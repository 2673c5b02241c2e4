use std::f64::consts::PI;

use crate::Folder;

/// Two interlocking half circles, in turns, with only the first `labelled` rows labelled.
fn moons(labelled: usize) -> Folder {
    let line = |row: usize| {
        let (angle, sign) =
            (PI * (row / 2) as f64 / 149.0, if row.is_multiple_of(2) { 1.0 } else { -1.0 });
        let label = if row < labelled { sign } else { 0.0 };
        format!("{label} 1:{} 2:{}\n", sign * (angle.cos() - 0.5), sign * (angle.sin() - 0.2))
    };
    Folder::with(&[("moons", &(0..300).map(line).collect::<String>())])
}

fn errors(folder: &Folder, options: &str) -> usize {
    let run = folder.run(&format!("lapsvm moons --sigma 0.3 {options}"));
    let values: Vec<f64> = run.out.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!((run.code, values.len()), (0, 300), "{}", run.messages);
    values
        .iter()
        .enumerate()
        .filter(|(row, value)| (**value > 0.0) != row.is_multiple_of(2))
        .count()
}

#[test]
fn the_graph_carries_two_labels_along_the_moons() {
    let folder = moons(2);
    assert!(errors(&folder, "--basis exact --gamma-i 0") > 30);
    for options in ["--basis exact", "--basis exact --solver cg", "--basis 60"] {
        let options = format!("{options} --plain-laplacian --gamma-a 1e-4 --gamma-i 1");
        assert_eq!(errors(&folder, &options), 0, "{options}");
    }
}

#[test]
fn several_penalties_are_compared_by_cross_validation() {
    let run =
        moons(300).run("lapsvm moons --sigma 0.3 --gamma-a 0.01,0.1 --gamma-i 1e9,0 --verbose");
    run.says(0, "macro-F1 1.000 at --gamma-a 0.01 --gamma-i 0");
}

#[test]
fn a_bad_request_says_what_to_do() {
    moons(1).run("lapsvm moons").says(1, "label rows +1 and -1; 0 means unlabelled");
    moons(2).run("lapsvm moons --neighbours 0").says(1, "must be from 1 to 1000, not 0");
    moons(2).run("lapsvm moons --gamma-a 0").says(1, "gamma A must be from 1e-12");
    let many = "1 1:1\n-1 2:1\n".repeat(20_001);
    moons(2).pipe(&many, "lapsvm - --basis exact").says(1, "not 40002; use a basis of centroids");
}
