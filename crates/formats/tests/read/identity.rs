//! Who is who.

use radsift_formats::{Input, Note, Register};

use crate::{add_to, ids, patients, read, read_together, settle};

fn result(id: &str, facility: &str, patient: &str) -> String {
    format!("MSH|^~\\&||{facility}\rPID|1||{patient}\rOBR|1||{id}\rOBX|1|TX|||Report {id}.\r")
}

fn merge(retired: &str, into: &str) -> String {
    format!("MSH|^~\\&|||||||ADT^A40\rPID|1||{into}\rMRG|{retired}\r")
}

#[test]
fn one_number_from_two_authorities_is_two_people() {
    let north = result("A", "", "7^^^NORTH^MR") + &result("B", "", "7^^^north&1.2&ISO");
    let table = "id,mrn,text\nT,7,Clear.\n".to_owned();
    assert_eq!(patients(&read_together(&[&north, &table])), ["7"; 3]);
    let import = read_together(&[north, result("C", "SOUTH", "7"), table]);
    assert_eq!(patients(&import), ["7 (NORTH)", "7 (NORTH)", "7 (SOUTH)", "7"]);
    let table = "id,mrn,Assigning authority,text\nA,7,North,Mass.\nA,7,South,Clear.\n";
    assert_eq!(patients(&read("a", table)), ["7 (NORTH)", "7 (SOUTH)"]);
}

#[test]
fn one_id_on_two_servers_is_two_people() {
    let bundle = |server: &str| {
        let report = serde_json::json!({"resourceType": "DiagnosticReport", "id": "1", "subject": {"reference": "Patient/1"}, "conclusion": server});
        serde_json::json!({"resourceType": "Bundle", "entry": [{"fullUrl": format!("https://{server}/DiagnosticReport/1"), "resource": report}]}).to_string()
    };
    assert_eq!(
        patients(&read_together(&[bundle("a.example"), bundle("b.example")])),
        ["1 (a.example)", "1 (b.example)"]
    );
}

#[test]
fn merges_are_followed_wherever_they_stand() {
    let results = result("A", "", "T1^^^H")
        + &result("B", "", "T2^^^H")
        + &result("C", "", "7^^^H")
        + &result("D", "", "T1^^^X");
    let with = |merges: &[(&str, &str)]| {
        let merges: String =
            merges.iter().map(|(retired, into)| merge(retired, &format!("{into}^^^H"))).collect();
        patients(&read_together(&[&results, &merges])).join(", ")
    };
    assert_eq!(with(&[("T2", "7"), ("T1", "T2")]), "7, 7, 7, T1 (X)");
    assert_eq!(with(&[("T2", "7"), ("7", "T2")]), "T1 (H), 7, 7, T1 (X)");
    assert_eq!(with(&[("T1", "7"), ("T1", "T2")]), "T1 (H), T2, 7, T1 (X)");
}

#[test]
fn a_final_report_follows_its_preliminary_across_a_merge() {
    let stage = |patient, status: &str| {
        result("A", "", patient).replace("||A\r", &format!("||A{}{status}\r", "|".repeat(22)))
    };
    let import = read("a", stage("T1", "P") + &merge("T1", "7") + &stage("7", "F"));
    assert_eq!((patients(&import), &import.reports[0].notes[..]), (vec!["7"], &[][..]));
}

#[test]
fn lost_zeros_come_back_only_where_one_id_fits() {
    let table = |ids: &[&str]| -> String {
        ids.iter().zip(1..).fold("id,mrn,text\n".to_owned(), |table, (id, row)| {
            format!("{table}R{row},{id},Clear.\n")
        })
    };
    assert_eq!(patients(&read("a", table(&["417", "00417", "417.0"]))), ["00417"; 3]);
    assert_eq!(patients(&read("a", table(&["417", "00417", "0417"]))), ["417", "00417", "0417"]);
}

#[test]
fn rounded_ids_join_nobody() {
    let import = read(
        "a",
        "id,mrn,date,text\n1.23457E+11,1.23457E+11,2025-01-01,Clear.\n1.23457E+11,1.23457E+11,2025-01-01,Clear.\nB,N/A,,Clear.\n",
    );
    assert_eq!((ids(&import), patients(&import)), (vec!["a:2", "a:3", "B"], vec!["-"; 3]));
    assert_eq!(import.reports[0].notes, [Note::PatientRounded]);
}

#[test]
fn row_numbers_in_two_files_are_not_versions() {
    for header in ["id,date,status,text", "id,date,mrn,text"] {
        let files = [("01", "Final", "Mass."), ("02", "Corrected", "Clear.")];
        let files =
            files.map(|(day, status, text)| format!("{header}\n1,2025-01-{day},{status},{text}\n"));
        assert_eq!(read_together(&files).reports.len(), 2, "{header}");
    }
}

#[test]
fn a_register_follows_a_patient_from_week_to_week() {
    let mut register = Register::default();
    let mut add = |file: String| {
        add_to(&mut register, &[Input::new("feed.hl7", file.as_bytes())]);
        (settle(&mut register), register.clone())
    };
    let id = add(result("A", "", "T1^^^H")).0.reports[0].patient_id.clone().unwrap();
    assert_eq!(add(merge("T1", "7^^^H")).1.patient(&id), "7");
    let (import, register) = add(result("B", "", "7^^^X"));
    let mut all = patients(&import);
    all.sort_unstable();
    assert_eq!((&*register.patient(&id), all), ("7 (H)", vec!["7 (H)", "7 (X)"]));
}
