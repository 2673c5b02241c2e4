//! From a text to the patient's own sentences, each in its section.

mod furniture;
mod general;
mod legend;
mod lines;
mod request;
mod section;
mod sentence;
mod signs;
mod stock_text;
mod table;
pub(crate) mod template;

pub use sentence::Sentence;
pub use stock_text::{STOCK_LIMIT, StockError, StockText};

use self::signs::{Signs, Words};
use crate::Span;
use crate::token::{Gap, Lexicon, Token, Unit, group, mend, tokenise};
use crate::vocabulary::Section;

/// The patient's text.
pub(crate) struct Layout {
    pub tokens: Vec<Token>,
    pub units: Vec<Unit>,
    pub sentences: Vec<Sentence>,
    /// What is not about this patient, in text order.
    pub set_aside: Vec<Span>,
    /// The date of the report, if the text has one, in days from year 0.
    pub day: Option<i32>,
}

impl Layout {
    pub fn read(text: &str, lexicon: &Lexicon, stock: &StockText) -> Self {
        let mut tokens = tokenise(text);
        mend(text, &mut tokens, lexicon);
        let (mut units, mut known) = group(text, &tokens, lexicon);
        // Before the furniture goes, since the letterhead is where the date stands.
        let day = crate::token::date::latest(text, &units, lexicon);

        // A sentence, a term or a size may continue across a page break, so the rest is grouped again.
        let mut set_aside = furniture::take(text, &mut tokens, &units, lexicon);
        set_aside.extend(stock.take(&mut tokens));
        if !set_aside.is_empty() {
            (units, known) = group(text, &tokens, lexicon);
        }
        let row_edges = table::read_sizes(text, &mut units, lexicon);
        lines::unwrap(text, &mut units, lexicon);
        for edge in row_edges {
            units.get_mut(edge).into_iter().for_each(|unit| unit.gap = unit.gap.max(Gap::Line));
        }
        let mut sentences = sentence::split(text, &units, lexicon);
        section::assign(&mut sentences, &units);
        let words = Words { text, tokens: &tokens, known: &known, units: &units, lexicon };
        let signs: Vec<Signs> =
            sentences.iter().map(|sentence| Signs::of(sentence, &words)).collect();
        general::mark(&mut sentences, &signs);

        let general = sentences.iter().filter(|sentence| sentence.section == Section::Boilerplate);
        set_aside.extend(general.map(Sentence::with_header));
        Self { tokens, units, sentences, set_aside: merged(text, set_aside), day }
    }
}

/// The spans in order, joined where no word lies between.
fn merged(text: &str, mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_unstable_by_key(|span| span.start);
    spans.dedup_by(|next, last| {
        let between = Span { start: last.end, end: next.start.max(last.end) };
        let joins = !between.of(text).contains(char::is_alphabetic);
        if joins {
            last.end = last.end.max(next.end);
        }
        joins
    });
    spans
}
