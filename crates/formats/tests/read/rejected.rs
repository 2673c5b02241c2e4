//! A correction that cannot be read leaves its report with an unread part.

use radsift_formats::{Import, Input, Register, read_all};
use serde_json::json;

use crate::{add_to, read, settle};

const CLEAR: &str = "The lungs are clear.";

/// The ids of the reports that have an unread part.
fn marked(import: &Import) -> Vec<&str> {
    let reports = import.reports.iter().filter(|report| !report.unread.is_empty());
    reports.map(|report| &*report.id).collect()
}

/// `first` has the reports A and B, and `later` a record of A that is rejected.
#[track_caller]
fn assert_marks(header: &str, first: &str, later: &str) {
    let files = [first, later].map(|records| format!("{header}{records}"));
    let name = |stem: usize| format!("{stem}{}", if header.is_empty() { "" } else { ".csv" });
    let input = |at: usize| Input::new(name(at), files[at].as_bytes());
    let mut register = Register::default();
    for at in [0, 1] {
        add_to(&mut register, &[input(at)]);
    }
    assert_eq!(marked(&settle(&mut register)), ["A"], "{later}");
    for import in [
        read(&name(0), format!("{header}{first}{later}")),
        read_all(&[0, 1].map(input)),
        read_all(&[1, 0].map(input)),
    ] {
        assert_eq!(marked(&import), ["A"], "{later}");
        assert_eq!((import.tally.reports, import.tally.rejected), (2, 1), "{later}");
    }
}

#[test]
fn a_rejected_row_marks_its_report() {
    let header = "Accession,MRN,Exam date,Report\n";
    let first = format!("A,7,14/03/2025,{CLEAR}\nB,7,15/03/2025,{CLEAR}\n");
    for later in [
        "A,7,31/02/2025,Addendum: a mass.\n",
        "A,7,14/03/2025,Addendum: a mass, 3 cm.\n",
        "A,7,14/03/2025,\"Addendum: a mass.\n",
    ] {
        assert_marks(header, &first, later);
    }
    let after = |row: &str| read("a.csv", format!("{header}{first}{row}\n"));
    assert_eq!(marked(&after("A,7,03/14/2025,Addendum: a mass.")), ["A"]);
    assert!(marked(&after("A,8,31/02/2025,Another patient's mass.")).is_empty());
    let first = format!("{CLEAR},7,A\n{CLEAR},7,B\n");
    assert_marks("Report,MRN,Accession\n", &first, "Addendum: a mass, 3 cm.,7,A\n");
}

#[test]
fn a_rejected_message_marks_its_report() {
    let message = |id: &str, day: &str, status: &str, rest: &str| {
        format!(
            "MSH|^~\\&|RIS|NORTH|||20250320||ORU^R01|1|P|2.5\rPID|||7\r\
             OBR|1||{id}|^CT chest|||{day}||||||||||||||||||{status}\r{rest}"
        )
    };
    let result = format!("OBX|1|TX|||{CLEAR}||||||F\r");
    let first = ["A", "B"].map(|id| message(id, "20250314", "F", &result)).concat();
    let mass = "OBX|1|TX|||A mass.||||||C\r";
    for later in [
        message("A", "20250231", "C", mass),
        message("A", "20250314", "C", &format!("wrapped|fields\r{mass}")),
        message("A", "20250314", "C", &format!("{mass}OBX|2|TX|||It is sus")),
        message("A", "20250314", "C", "OBX|1|ED|||^AP^PDF^Base64^!!||||||C\r")
            .replace("CT chest", "MRI liver"),
    ] {
        assert_marks("", &first, &later);
    }
}

#[test]
fn a_rejected_resource_or_json_line_marks_its_report() {
    let resource = |id: &str, day: &str| {
        format!(
            "{{\"resourceType\":\"DiagnosticReport\",\"id\":\"{id}\",\"subject\":{{\"reference\":\
             \"Patient/7\"}},\"effectiveDateTime\":\"{day}\",\"conclusion\":\"{CLEAR}\"}}\n"
        )
    };
    let row = |id: &str, day: &str| {
        format!("{{\"id\":\"{id}\",\"patient\":\"7\",\"date\":\"{day}\",\"text\":\"{CLEAR}\"}}\n")
    };
    for line in [&resource as &dyn Fn(&str, &str) -> String, &row] {
        let first = line("A", "2025-03-14") + &line("B", "2025-03-15");
        assert_marks("", &first, &line("A", "2025-02-31"));
        assert_marks("", &first, &line("A", "2025-03-14").replace("clear.\"}", ""));
    }
    let addendum = json!({"resourceType": "DocumentReference", "id": "C", "date": "2025-02-31",
        "relatesTo": [{"code": "appends", "target": {"reference": "DiagnosticReport/A"}}]});
    let first = resource("A", "2025-03-14") + &resource("B", "2025-03-15");
    assert_marks("", &first, &addendum.to_string());
}
