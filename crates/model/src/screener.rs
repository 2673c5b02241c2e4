//! Screens reports with a set of models.

use radsift_text::{Document, Lexicon, StockText, TooLong};

use crate::assess::Assessor;
use crate::{History, Model, ModelError, Screening, Tally};

/// Screens reports with a set of models.
///
/// A report is read once for all of them. Only a model whose own terms occur in it, or that defines
/// organs, reads it again, so that one condition's words never change another's verdict.
#[derive(Debug)]
pub struct Screener {
    models: Vec<Model>,
    pub(crate) assessors: Vec<Assessor>,
    pub(crate) stock: StockText,
}

/// What the models read of one report.
#[derive(Clone, Copy, Debug)]
pub struct ReportText<'a> {
    /// The text.
    pub text: &'a str,
    /// The file's description of the study, which counts towards what the report covers.
    pub exam: Option<&'a str>,
    /// Whether the text is all of the report. If it is not, a verdict is a flag or "not assessed".
    pub is_whole: bool,
}

impl<'a> From<&'a str> for ReportText<'a> {
    fn from(text: &'a str) -> Self {
        Self { text, exam: None, is_whole: true }
    }
}

/// A patient's earlier reports, as one screener's models see them. The default is a patient with none.
#[derive(Clone, Debug, Default)]
pub struct Past(Vec<History>);

impl Screener {
    /// Prepares `models` for use.
    pub fn new(models: Vec<Model>) -> Result<Self, ModelError> {
        let assessors = models.iter().map(Assessor::new).collect::<Result<_, _>>()?;
        Ok(Self { models, assessors, stock: StockText::default() })
    }

    /// This screener, setting a site's own stock paragraphs aside too.
    pub fn without(self, stock: StockText) -> Self {
        Self { stock, ..self }
    }

    /// The site's stock paragraphs.
    pub fn stock(&self) -> &StockText {
        &self.stock
    }

    /// A report as the models read it.
    pub fn read<'a>(&self, text: &'a str) -> Result<Document<'a>, TooLong> {
        Document::read_without(&self.stock, text, Lexicon::shipped())
    }

    /// As [`Self::read`], with the file's description of the study taken in.
    pub fn read_report<'a>(&self, report: ReportText<'a>) -> Result<Document<'a>, TooLong> {
        Ok(self.read(report.text)?.with_exam(report.exam))
    }

    /// The models, in the order of the assessments.
    pub fn models(&self) -> &[Model] {
        &self.models
    }

    /// Screens one report, as if it were the patient's first. Spans count bytes.
    pub fn screen(&self, text: &str) -> Result<Screening, TooLong> {
        Ok(self.run(text.into(), &[], false)?.0)
    }

    /// As [`Self::screen`], with the working behind each piece of evidence.
    pub fn explain(&self, text: &str) -> Result<Screening, TooLong> {
        Ok(self.run(text.into(), &[], true)?.0)
    }

    /// Whether a model draws on earlier reports, so that [`Self::screen_patient`] can differ from [`Self::screen`].
    pub fn uses_history(&self) -> bool {
        self.models.iter().any(|model| model.scorer.uses_history())
    }

    /// For each of one patient's reports, given as (date, report) in any order, what those dated earlier add up to.
    pub fn pasts<'a, D: Ord, R: Copy + Into<ReportText<'a>>>(
        &self,
        reports: &[(Option<D>, R)],
    ) -> Vec<Past> {
        let mut pasts = vec![Past::default(); reports.len()];
        if self.uses_history() && reports.len() > 1 {
            let tallies = |report: &(_, R)| {
                self.run(report.1.into(), &[], false).map(|found| found.1).unwrap_or_default()
            };
            let tallies: Vec<Vec<Tally>> = reports.iter().map(tallies).collect();
            for model in 0..self.models.len() {
                let tallies =
                    tallies.iter().map(|tallies| tallies.get(model).copied().unwrap_or_default());
                let visits: Vec<_> =
                    reports.iter().map(|report| report.0.as_ref()).zip(tallies).collect();
                pasts
                    .iter_mut()
                    .zip(History::before_each(&visits))
                    .for_each(|(past, history)| past.0.push(history));
            }
        }
        pasts
    }

    /// As [`Self::screen`], or with `explain` as [`Self::explain`], for a report that follows `past`.
    pub fn screen_after<'a>(
        &self,
        past: &Past,
        report: impl Into<ReportText<'a>>,
        explain: bool,
    ) -> Result<Screening, TooLong> {
        Ok(self.run(report.into(), &past.0, explain)?.0)
    }

    /// As [`Self::screen_after`], for a caller that has [read](Self::read_report) the report itself.
    pub fn screen_read(
        &self,
        past: &Past,
        report: ReportText,
        document: Document,
        explain: bool,
    ) -> Result<Screening, TooLong> {
        Ok(self.judge(report, document, &past.0, explain)?.0)
    }

    /// Screens one patient's reports, given as for [`Self::pasts`], each in the light of the earlier ones.
    pub fn screen_patient<'a, D: Ord, R: Copy + Into<ReportText<'a>>>(
        &self,
        reports: &[(Option<D>, R)],
    ) -> Vec<Result<Screening, TooLong>> {
        self.pasts(reports)
            .iter()
            .zip(reports)
            .map(|(past, report)| self.screen_after(past, report.1, false))
            .collect()
    }

    /// `histories` holds one for each model, or none at all.
    fn run(
        &self,
        report: ReportText,
        histories: &[History],
        explain: bool,
    ) -> Result<(Screening, Vec<Tally>), TooLong> {
        self.judge(report, self.read_report(report)?, histories, explain)
    }

    fn judge(
        &self,
        ReportText { text, exam, is_whole }: ReportText,
        shared: Document,
        histories: &[History],
        explain: bool,
    ) -> Result<(Screening, Vec<Tally>), TooLong> {
        let assess = |(at, assessor): (usize, &Assessor)| {
            let history = histories.get(at).copied().unwrap_or_default();
            let lexicon = assessor.featuriser.lexicon();
            let own = lexicon.departs_from_shipped(shared.text, &shared.tokens);
            let own =
                own.then(|| Document::read_without(&self.stock, text, lexicon)).transpose()?;
            let own = own.map(|own| own.with_exam(exam));
            Ok(assessor.assess(
                &self.models[at],
                own.as_ref().unwrap_or(&shared),
                is_whole,
                &history,
                explain,
            ))
        };
        let (assessments, tallies) =
            self.assessors.iter().enumerate().map(assess).collect::<Result<_, _>>()?;
        Ok((
            Screening {
                study: shared.study,
                assessments,
                steps: shared.steps,
                set_aside: shared.set_aside,
            },
            tallies,
        ))
    }
}
