//! CSV and TSV as people save them.

use radsift_formats::{ColumnRole, DateOrder, FileError, Note, Options};

use crate::{dates, error, ids, notices, read, read_together, read_with, texts, wanting};

fn choosing(columns: &[(&str, ColumnRole)]) -> Options {
    Options {
        columns: columns.iter().map(|&(name, role)| (name.to_owned(), role)).collect(),
        ..Options::default()
    }
}

#[test]
fn untidy_tables_read_like_the_tidy_one() {
    for table in [
        "id,text\n007,\"Mass, 2 cm.\"\n8,Clear.\n",
        "id, text\r007, \"Mass, 2 cm.\"\r8, Clear.",
        "sep=;\nID ;Report\n\n007;Mass, 2 cm.\n  \n8;Clear.\n;\n",
        "Report:,CT abdomen\nDate:,today\n\nAccession,Ward,Narrative,\n=\"007\",4,\"Mass, 2 cm.\",\n8,4,Clear.\n",
        "text|id\n----|--\nMass, 2 cm.|007\ntext|id\nClear.|8\n",
        "```\nid\ttext\n007\tMass, 2 cm.\0\n8\tClear.\n```\n",
    ] {
        let import = read("a.csv", table);
        assert_eq!(
            (ids(&import), texts(&import)),
            (vec!["007", "8"], vec!["Mass, 2 cm.", "Clear."]),
            "{table}"
        );
        assert_eq!(import.tally.records(), 2, "{table}");
    }
}

#[test]
fn a_cell_of_html_becomes_text() {
    let import = read("a.csv", "text\n<b>History:</b> ?HCC<BR>Cyst &lt; 5 mm.\nA <b> stays.\n");
    assert_eq!(texts(&import), ["History: ?HCC\nCyst < 5 mm.", "A <b> stays."]);
}

#[test]
fn a_single_column_keeps_its_commas() {
    let import = read("a.csv", "text\nMass, 2 cm.\n\"Clear, normal.\"\n");
    assert_eq!(
        (ids(&import), texts(&import)),
        (vec!["a.csv:2", "a.csv:3"], vec!["Mass, 2 cm.", "Clear, normal."])
    );
}

#[test]
fn sections_keep_their_order_and_history_never_covers_the_text() {
    let import = read(
        "a.csv",
        "Impression,Findings,History\nIMPRESSION: Cyst.,Findings suggest a cyst.,?HCC\n",
    );
    assert_eq!(
        texts(&import),
        ["INDICATION: ?HCC\nFINDINGS: Findings suggest a cyst.\nIMPRESSION: Cyst."]
    );
    let import =
        read("a.csv", "History,Report,Impression\n?HCC,Liver mass. Likely HCC.,Likely HCC.\n");
    assert_eq!(texts(&import), ["Liver mass. Likely HCC.\nINDICATION: ?HCC"]);
}

#[test]
fn numbered_lines_are_joined_wherever_they_lie() {
    let import =
        read("a.csv", "id,line,text,impression\nA,10,ten,End.\nB,1,b,\nA,2,,End.\nA,1,one,End.\n");
    assert_eq!(texts(&import), ["b", "one\n\nten\nIMPRESSION: End."]);
    assert_eq!(import.tally.to_string(), "4 records: 2 reports, 2 joined as further lines");
    assert_eq!(texts(&read("a.csv", "id,line,text\nA,1,a\nA,2,b\nA,1,c\nA,2,d\n")), ["a\nb\nc\nd"]);
}

#[test]
fn a_line_with_no_readable_number_keeps_its_place() {
    assert_eq!(texts(&read("a.csv", "id,line,text\nA,1,a\nA,#N/A,b\nA,3E0,c\n")), ["a\nb\nc"]);
}

#[test]
fn unnumbered_lines_are_joined_only_to_their_own_report() {
    let table = "id,mrn,date,text\nA,1,2025-01-01,one\nA,1,2025-01-01,two\n,,,three\nA,1,2025-02-01,later\nA,2,2025-02-01,other\n";
    assert_eq!(texts(&read("a.csv", table)), ["one\ntwo\nthree", "later", "other"]);
    assert_eq!(texts(&read("a.csv", "id,text\nA,one\n,two\n")), ["one", "two"]);
}

#[test]
fn a_status_column_revises_reports() {
    let table = "id,mrn,status,text\nA,1,Prelim,old\nB,2,Final,wrong\nA,1,Final,new\nB,2,Entered in error,\nA,1,Addendum,more\n";
    let import = read("a.csv", table);
    assert_eq!(texts(&import), ["new\nADDENDUM: more"]);
    assert_eq!(import.reports[0].notes, [Note::Addended]);
    assert_eq!(
        import.tally.to_string(),
        "5 records: 1 report, 1 replaced, 1 appended, 2 withdrawn"
    );
}

#[test]
fn a_later_date_settles_the_order() {
    let import =
        read("a.csv", "date,text\n03/04/2025,a\n2025-01-02,b\n13/04/2025,c\n04/13/2025,d\n");
    assert_eq!(dates(&import), ["2025-04-03", "2025-01-02", "2025-04-13"]);
    assert_eq!(import.tables[0].date_order, Some(DateOrder::DayFirst));
    assert_eq!(
        notices(&import),
        [
            "a.csv, row 5: not read, because its date cannot be day-first, as the file's other dates are"
        ]
    );
}

#[test]
fn the_surest_name_wins_a_role() {
    let import = read(
        "a.csv",
        "ID,Exam time,Report date,Date,Accession,text\n1,09:30,2025-02-02,2025-01-01,A,a\n",
    );
    assert_eq!((ids(&import), dates(&import)), (vec!["A"], vec!["2025-01-01".to_owned()]));
}

#[test]
fn ambiguous_dates_are_asked_about() {
    let table = "date,text\n03/04/2025,a\n05/05/2025,b\n";
    let FileError::AmbiguousDates(question) = error(read("a.csv", table)) else {
        panic!("no question")
    };
    assert_eq!(
        [question.day_first, question.month_first].map(|date| date.to_string()),
        ["2025-04-03", "2025-03-04"]
    );
    let failure = read("a.csv", "date,text\n05/05/2025,b\n03/04/2025,a\n").failures[0].to_string();
    assert!(failure.starts_with("a.csv: not read past record 1, because its dates could be"));
    let answered = Options { date_order: Some(DateOrder::MonthFirst), ..Options::default() };
    assert_eq!(dates(&read_with("a.csv", table, answered)), ["2025-03-04", "2025-05-05"]);
}

#[test]
fn bad_rows_are_named_without_their_words_and_the_rest_go_on() {
    let table = "id,date,text\n1,,\"Roe\nhas a mass.\"\n\n2,,Roe, mass\n3,Roe,Mass.\n4,,\n5,,\"Roe left open\n6,,Kept.\n7,,\"Kept too.\"\nRoe\n8,,\"Roe";
    let import = read("a.csv", table);
    assert_eq!(ids(&import), ["1", "6", "7"]);
    let mut rows: Vec<_> = import.notices.iter().map(|notice| notice.location.number).collect();
    rows.sort_unstable();
    assert_eq!(rows, [4, 5, 6, 7, 10, 11]);
    assert!(!notices(&import).concat().contains("Roe"));
}

#[test]
fn a_row_broken_by_a_bare_line_end_is_refused() {
    let import =
        read("a.csv", "id,text,date,addendum\n1,Clear.\nLung mass.,2025-01-01\n2,Kept.,\n");
    assert_eq!((texts(&import), import.tally.rejected), (vec!["Kept."], 2));
}

#[test]
fn quotes_that_were_not_doubled_stay_text() {
    let import =
        read("a.tsv", "id\ttext\n1\t\"Halo\" sign, 2\" wide.\n2\t\"A \"halo\" sign\nhere.\"\n");
    assert_eq!(texts(&import), ["\"Halo\" sign, 2\" wide.", "A \"halo\" sign\nhere."]);
}

#[test]
fn unfamiliar_columns_are_asked_about_and_can_be_named() {
    let table = "Nr;Befund\n1;No focal lesion.\n";
    let import = read("a.csv", table);
    let shown: Vec<_> =
        import.tables[0].columns.iter().map(|column| (&*column.name, &*column.sample)).collect();
    assert_eq!(shown, [("Nr", "1"), ("Befund", "No focal lesion.")]);
    assert_eq!(error(import), FileError::NoTextColumn);
    let import =
        read_with("a.csv", table, choosing(&[("befund", ColumnRole::Text), ("1", ColumnRole::Id)]));
    assert_eq!((ids(&import), texts(&import)), (vec!["1"], vec!["No focal lesion."]));
    let import = read_with("a.csv", table, choosing(&[("Befnud", ColumnRole::Text)]));
    assert_eq!(error(import), FileError::NoSuchColumn("Befnud".into()));
}

#[test]
fn a_table_with_no_header_keeps_its_first_row() {
    let import = read_with(
        "a.csv",
        "A100,Liver mass.\nA101,Findings\n",
        choosing(&[("2", ColumnRole::Text)]),
    );
    assert_eq!(texts(&import), ["Liver mass.", "Findings"]);
}

#[test]
fn findings_under_an_unfamiliar_name_are_not_passed_over() {
    let table = "Rad Obs,Impression\nThere is an incidental 9 mm nodule in the right lower lobe.,No embolus.\n";
    assert_eq!(error(read("a.csv", table)), FileError::UnfamiliarText(1));
    assert_eq!(
        texts(&read_with("a.csv", table, choosing(&[("1", ColumnRole::Ignore)]))),
        ["IMPRESSION: No embolus."]
    );
}

#[test]
fn labels_come_in_any_usual_spelling() {
    let table = "text,Liver,label\na,YES,0\nb,n,1\nc,1,\nd,False,\ne,,\nf,maybe,\n";
    let labels = |options| -> Vec<_> {
        read_with("a.csv", table, options)
            .reports
            .iter()
            .map(|report| report.labels.values().next().copied())
            .collect()
    };
    assert_eq!(
        labels(wanting(&["liver"])),
        [Some(true), Some(false), Some(true), Some(false), None]
    );
    assert_eq!(labels(wanting(&["lung"]))[..3], [Some(false), Some(true), None]);
    assert_eq!(labels(wanting(&["lung", "fungal"])), [None; 6]);
    assert!(
        notices(&read_with("a.csv", table, wanting(&["liver"])))[0]
            .contains("label for liver is not understood; write yes or no")
    );
}

#[test]
fn files_settle_each_other_s_date_order_if_they_agree() {
    let [unsure, day_first, month_first] =
        ["03/04/2025", "13/04/2025", "04/13/2025"].map(|date| format!("date,text\n{date},a\n"));
    assert_eq!(dates(&read_together(&[&unsure, &day_first])), ["2025-04-03", "2025-04-13"]);
    let import = read_together(&[&unsure, &day_first, &month_first]);
    assert_eq!((import.reports.len(), import.failures[0].input), (2, 0));
}

#[test]
fn the_date_is_the_study_s_before_the_report_s_and_the_order_s() {
    for names in [
        "Order date,Report date,Completed date",
        "ORDERING_DATE,RESULT_DATE,EXAM_END_DTTM",
        "Ordered date,Birth date,Verified date",
    ] {
        assert_eq!(
            dates(&read("a.csv", format!("{names},text\n2025-01-01,2025-03-03,2025-02-02,a\n"))),
            ["2025-02-02"],
            "{names}"
        );
    }
}

#[test]
fn na_is_a_missing_value() {
    let table = "\"\",\"id\",\"mrn\",\"date\",\"text\",\"addendum\",\"liver\"\n\"1\",\"A\",NA,NA,\"Mass.\",NA,NA\n\"2\",\"B\",7,NA,NA,NA,TRUE\n";
    let import = read_with("a.csv", table, wanting(&["liver"]));
    let report = &import.reports[0];
    assert_eq!(
        (texts(&import), &report.patient, report.labels.len(), import.tally.rejected),
        (vec!["Mass."], &None, 0, 1)
    );
}

#[test]
fn a_short_column_of_prose_is_asked_about_and_one_of_answers_is_not_text() {
    let table =
        "id,report,Critical finding,Zusatz\nA,The heart and the lungs are normal.,Y,Liver mass.\n";
    assert_eq!(error(read("a.csv", table)), FileError::UnfamiliarText(4));
    assert_eq!(
        texts(&read("a.csv", table.replace("Liver mass.", "Ward 4"))),
        ["The heart and the lungs are normal."]
    );
}

#[test]
fn a_report_above_the_header_is_named() {
    let import = read("a.csv", "Lung nodule audit.\nA,Liver mass.\nid,text\nB,Clear.\n");
    assert_eq!(
        notices(&import),
        ["a.csv, row 2: not read, because it stands above the row of column names"]
    );
}
