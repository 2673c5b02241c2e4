//! Every place in which a resource can have the text of its report.
//!
//! Images in `media`, and Observations that no report refers to, are not the report.

use std::collections::BTreeSet;

use serde_json::Value;

use super::library::compositions;
use super::report::Resource;
use super::{codes, kind, list, name, string};
use crate::prose::{Unwrapped, is_prose, observes};
use crate::readers::{attachment, encoded, former_html, kinds};
use crate::record::{Body, Record, Status, headed, push_line};
use crate::{ColumnRole, Note, Unread};

/// The most references that are followed from one report.
const REFERENCES: usize = 2_000;

/// The most levels of Observations within Observations.
const DEPTH: usize = 16;

const ABSENT: &str = "it is not in the files, and links are never followed";

/// One report's text in the making.
struct Gathering<'a> {
    report: &'a Resource<'a>,
    body: Body,
    followed: BTreeSet<String>,
    /// Whether the whole report has been read as it was issued. Its Observations then only repeat it.
    has_issued_form: bool,
    /// What release 0.1.0 would have taken: the first of these that is not empty.
    former: [String; 4],
}

impl Resource<'_> {
    pub fn read_text(&self, record: &mut Record) {
        let resource = self.value;
        let mut text = Gathering {
            report: self,
            body: Body::default(),
            followed: BTreeSet::new(),
            has_issued_form: false,
            former: Default::default(),
        };
        let contents = list(&resource["content"]).iter().map(|content| &content["attachment"]);
        let mut forms: Vec<&Value> =
            list(&resource["presentedForm"]).iter().chain(contents).collect();
        // The plainest form reads best, and the others add only what it lacks.
        forms.sort_by_key(|form| {
            ["plain", "html"].map(|kind| !string(&form["contentType"]).contains(kind))
        });
        forms.into_iter().for_each(|form| text.attachment(form, ColumnRole::Text));
        text.has_issued_form = !text.body.is_empty() && text.body.unread.is_empty();
        list(&resource["result"])
            .iter()
            .for_each(|result| text.follow(result, ColumnRole::Text, 0));
        compositions(resource)
            .for_each(|composition| text.follow(composition, ColumnRole::Text, 0));
        text.sections(resource, ColumnRole::Text, 0);

        let conclusion = string(&resource["conclusion"]).trim();
        text.narrative(resource, ColumnRole::Text, conclusion);
        let is_conclusion_only = text.body.is_empty() && !conclusion.is_empty();
        text.body.part(
            if is_conclusion_only { ColumnRole::Text } else { ColumnRole::Impression },
            conclusion,
        );
        let coded =
            list(&resource["conclusionCode"]).iter().chain(list(&resource["codedDiagnosis"]));
        coded.for_each(|code| text.coded(code.get("concept").unwrap_or(code)));
        text.remarks(resource);
        list(&resource["media"])
            .iter()
            .for_each(|image| text.body.part(ColumnRole::Text, string(&image["comment"])));

        if is_conclusion_only && text.body.text == conclusion {
            record.report.notes.push(Note::ConclusionOnly);
        }
        let former = text.former_texts(conclusion);
        text.body.move_into(&mut record.report);
        record.former = former.into_iter().map(|text| record.with_text(text)).collect();
    }
}

impl Gathering<'_> {
    fn attachment(&mut self, form: &Value, role: ColumnRole) {
        let role = Some(kinds::section([string(&form["title"])].into_iter()))
            .filter(|&own| own == ColumnRole::Addendum)
            .unwrap_or(role);
        if let Some(data) = form["data"].as_str() {
            let media_type = string(&form["contentType"]);
            let Some(bytes) = encoded::base64(data) else {
                return self.body.unread("an attachment", encoded::DAMAGED);
            };
            let document = attachment::read(&bytes, media_type);
            let former = &mut self.former[usize::from(media_type.contains("html"))];
            if let Some(text) = attachment::former_text(data, media_type)
                && !former.contains(&text)
            {
                push_line(former, &text);
            }
            self.body.document(role, &document);
        } else if let Some(url) =
            form["url"].as_str().filter(|url| self.followed.insert((*url).to_owned()))
        {
            let found = self.report.find(url).filter(|_| self.followed.len() <= REFERENCES);
            match found.as_deref() {
                Some([binary]) if binary["data"].is_string() => self.attachment(binary, role),
                // STU3 has another name for the data.
                Some([binary]) if binary["content"].is_string() => {
                    self.attachment(&serde_json::json!({"contentType": binary["contentType"], "data": binary["content"]}), role)
                }
                _ => self.body.unread("an attachment", ABSENT),
            }
        } else if !form["url"].is_string() && form.is_object() {
            self.body.unread("an attachment", "it has no data");
        }
    }

    /// Reads the Observation or Composition that a reference leads to.
    fn follow(&mut self, reference: &Value, role: ColumnRole, depth: usize) {
        let written = string(&reference["reference"]);
        if !written.is_empty() && !self.followed.insert(written.to_owned()) {
            return;
        }
        let is_near = depth < DEPTH && self.followed.len() <= REFERENCES;
        let Some(found) = is_near.then(|| self.report.find(written)).flatten() else {
            let shown = string(&reference["display"]);
            self.body.part(role, if is_prose(shown) { shown } else { "" });
            if !self.has_issued_form {
                self.body.unread("a result that it refers to", ABSENT);
            }
            return;
        };
        for resource in found
            .iter()
            .filter(|found| Status::from_words(string(&found["status"])) != Status::Withdrawn)
        {
            if kind(resource) == "Composition" {
                self.sections(resource, role, depth + 1);
                self.narrative(resource, role, "");
            } else {
                self.observation(resource, role, depth);
            }
        }
    }

    fn observation(&mut self, observation: &Value, outer: ColumnRole, depth: usize) {
        let role = match kinds::section(codes(&observation["code"])) {
            ColumnRole::Text | ColumnRole::Findings => outer,
            own => own,
        };
        if let Some(words) = observation["valueString"].as_str().filter(|_| depth == 0) {
            push_line(&mut self.former[2], words);
        }
        for part in [observation].into_iter().chain(list(&observation["component"])) {
            let (label, coded) = (name(&part["code"]), name(&part["valueCodeableConcept"]));
            let words =
                [&part["valueString"], &part["valueMarkdown"]].into_iter().find_map(Value::as_str);
            let quantity = &part["valueQuantity"];
            let line = match words {
                Some(words) => words.to_owned(),
                None if !coded.is_empty() && label.is_empty() => coded.to_owned(),
                None if !coded.is_empty() => format!("{label}: {coded}"),
                None if part["valueBoolean"] == true => label.to_owned(),
                None if matches!(string(&quantity["unit"]), "mm" | "cm") => {
                    format!("{label}: {} {}", quantity["value"], string(&quantity["unit"]))
                }
                None => String::new(),
            };
            match attachment::inline(&line) {
                Some(document) => self.body.document(role, &document),
                None if self.has_issued_form => self.body.part(role, &line),
                None if line.is_empty() => {}
                None => self.body.line(role, &line),
            }
            list(&part["valueAttachment"]).iter().for_each(|form| self.attachment(form, role));
        }
        self.narrative(observation, role, "");
        self.remarks(observation);
        let related =
            list(&observation["related"]).iter().filter(|link| link["type"] == "has-member");
        let members =
            list(&observation["hasMember"]).iter().chain(related.map(|link| &link["target"]));
        members.for_each(|member| self.follow(member, role, depth + 1));
    }

    /// A Composition's sections, which may nest.
    fn sections(&mut self, parent: &Value, outer: ColumnRole, depth: usize) {
        for section in list(&parent["section"]) {
            let role = kinds::section(codes(&section["code"]).chain([string(&section["title"])]));
            let role = if role == ColumnRole::Text { outer } else { role };
            let text = self.markup(string(&section["text"]["div"]));
            // A section's narrative has all that its entries mean to a reader.
            let had_form = std::mem::replace(&mut self.has_issued_form, !text.is_empty());
            let title = string(&section["title"]).trim();
            match role {
                _ if text.is_empty() => {}
                ColumnRole::Text | ColumnRole::Findings
                    if !title.is_empty()
                        && kinds::section([title].into_iter()) == ColumnRole::Text =>
                {
                    self.body.part(role, &format!("{title}:\n{text}"))
                }
                _ => self.body.part(role, &text),
            }
            let is_result = |entry: &&Value| {
                let target = string(&entry["reference"]);
                target.contains("Observation/")
                    || !target.contains('/') && self.report.find(target).is_some()
            };
            let results: Vec<_> =
                list(&section["entry"]).iter().take(REFERENCES).filter(is_result).collect();
            results.into_iter().for_each(|entry| self.follow(entry, role, depth));
            self.has_issued_form = had_form;
            self.sections(section, role, depth);
        }
    }

    /// A narrative often only restates the other fields, so it is added if it has more to say than
    /// the text so far and what is `to_come`.
    fn narrative(&mut self, resource: &Value, role: ColumnRole, to_come: &str) {
        let Some(div) =
            resource["text"]["div"].as_str().filter(|_| resource["text"]["status"] != "empty")
        else {
            return;
        };
        let text = self.markup(div);
        let known = Unwrapped::new(&[&self.body.text, "\n", to_come].concat());
        let is_new = |line: &&str| {
            let words = line
                .split_once(": ")
                .map_or(*line, |(label, words)| if label.len() < 20 { words } else { line });
            !known.includes(&Unwrapped::new(words))
        };
        let is_own = std::ptr::eq(resource, self.report.value);
        if is_own && (resource["text"]["status"] == "additional" || to_come.is_empty()) {
            self.former[3] = former_html::to_text(div);
        }
        let is_all = is_own && known.is_empty() && kind(resource) == "DiagnosticReport";
        let is_long = text.lines().nth(200).is_some();
        if is_all
            || is_long
            || text.lines().filter(is_new).any(|line| is_prose(line) || observes(line))
        {
            self.body.part(role, &text);
        }
    }

    /// The text of a narrative. Any part of it that is not read is named.
    fn markup(&mut self, div: &str) -> String {
        let document = attachment::read(div.as_bytes(), "text/html; charset=utf-8");
        Unread::all("a narrative", &document).for_each(|part| self.body.note(part));
        document.text
    }

    fn coded(&mut self, concept: &Value) {
        match name(concept) {
            "" if self.has_issued_form || !concept["coding"].is_array() => {}
            "" if self.body.is_empty() => self.body.unread("a coded conclusion", "it has no words"),
            words => self.body.part(ColumnRole::Impression, words),
        }
    }

    /// Notes, and sentences in extensions.
    fn remarks(&mut self, resource: &Value) {
        let notes = list(&resource["note"]).iter().map(|note| string(&note["text"]));
        notes
            .chain([string(&resource["comment"])])
            .for_each(|note| self.body.part(ColumnRole::Text, note));
        for extension in list(&resource["extension"]) {
            let role = kinds::section(string(&extension["url"]).rsplit('/').take(1));
            let values = [
                &extension["valueString"],
                &extension["valueMarkdown"],
                &extension["valueAnnotation"]["text"],
            ];
            values
                .into_iter()
                .map(string)
                .filter(|words| is_prose(words))
                .for_each(|words| self.body.part(role, words));
            self.remarks(extension);
        }
    }

    /// The texts that release 0.1.0 may have made of it, under which reviews were stored.
    fn former_texts(&self, conclusion: &str) -> Vec<String> {
        let mut text =
            self.former.iter().find(|text| !text.trim().is_empty()).cloned().unwrap_or_default();
        let unwrapped = || text.split_whitespace().collect::<Vec<_>>().join(" ");
        if !text.is_empty() && !conclusion.is_empty() && !unwrapped().contains(conclusion) {
            push_line(&mut text, &headed(ColumnRole::Impression, conclusion));
        }
        // It read neither links nor other files.
        let alone = if self.followed.is_empty() && !text.is_empty() { "" } else { conclusion };
        let is_other = |own: &String| !own.is_empty() && *own != self.body.text;
        [text, alone.to_owned()].into_iter().filter(is_other).collect()
    }
}
