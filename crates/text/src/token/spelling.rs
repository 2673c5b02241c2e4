//! One spelling for each word, whatever its case, its side of the Atlantic or its number.

use std::borrow::Cow;

use super::blank::is_invisible;

/// Identifies a normalised word. Keys exist only in memory; files store the words themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WordKey(pub u64);

impl WordKey {
    /// The key of a word that is already normalised.
    pub const fn of(word: &[u8]) -> Self {
        let (mut key, mut at) = (Self::EMPTY, 0);
        while at < word.len() {
            (key, at) = (key.then(word[at]), at + 1);
        }
        key
    }

    pub(super) const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    /// The key of this word with a further byte. FNV-1a is the same on every platform, and quick on
    /// words this short.
    pub(super) const fn then(self, byte: u8) -> Self {
        Self((self.0 ^ byte as u64).wrapping_mul(0x0100_0000_01b3))
    }
}

/// The letters of the ligatures from U+FB00 on.
pub(super) const LIGATURES: [&str; 5] = ["ff", "fi", "fl", "ffi", "ffl"];

/// British endings and their American forms.
const ENDINGS: [(&str, &str); 10] = [
    ("isation", "ization"),
    ("ised", "ized"),
    ("ising", "izing"),
    ("erise", "erize"),
    ("mour", "mor"),
    ("vour", "vor"),
    ("voured", "vored"),
    ("vouring", "voring"),
    ("etre", "eter"),
    ("ntre", "nter"),
];

/// A word in lower case, singular and American spelling.
pub(crate) fn normalise(word: &str) -> String {
    if word.is_ascii() {
        return respell(&word.to_ascii_lowercase()).into_owned();
    }
    let mut lower = String::with_capacity(word.len());
    for letter in word.chars().flat_map(char::to_lowercase) {
        match letter {
            '’' => lower.push('\''),
            'ﬀ'..='ﬄ' => lower.push_str(LIGATURES[letter as usize - 'ﬀ' as usize]),
            _ if is_invisible(letter) => {}
            _ => lower.push(letter),
        }
    }
    respell(&lower).into_owned()
}

/// As [`normalise`], for a word that is in plain lower case already.
#[inline]
pub(super) fn respell(lower: &str) -> Cow<'_, str> {
    let mut word =
        if lower.ends_with('s') & (lower.len() > 3) { singular(lower) } else { lower.into() };
    if word.len() > 5 {
        make_american(&mut word);
    }
    word
}

/// Whether a noun is written as a plural.
pub(crate) fn is_plural(noun: &str) -> bool {
    let last = |back: usize| noun.as_bytes().iter().nth_back(back).map(u8::to_ascii_lowercase);
    match (last(1), last(0)) {
        (Some(b's' | b'u' | b'i'), Some(b's')) => false,
        (_, Some(b's')) | (Some(b'c'), Some(b'i')) => true,
        _ => false,
    }
}

#[inline]
fn singular(word: &str) -> Cow<'_, str> {
    let cut = match word.as_bytes() {
        [.., b'\'', b's']
        | [.., b't' | b'n', b'c', b'h', b'e', b's']
        | [.., b's', b's', b'e', b's']
        | [_, _, _, .., b'u', b's', b'e', b's'] => 2,
        // "Secondaries" are metastases, and "secondary" is not.
        [.., b'd', b'a', b'r', b'i', b'e', b's'] => 0,
        [_, _, .., b'i', b'e', b's'] => return [&word[..word.len() - 3], "y"].concat().into(),
        [.., b's' | b'u' | b'i', b's'] => 0,
        [.., b's'] => 1,
        _ => 0,
    };
    word[..word.len() - cut].into()
}

fn make_american(word: &mut Cow<str>) {
    if word.starts_with("oe") {
        word.to_mut().remove(0);
    }
    let stem = &word.as_bytes()[..word.len() - 1];
    if let Some(at) = stem.windows(2).position(|pair| pair == b"ae") {
        word.to_mut().remove(at);
    }
    // The last letters rule out most endings at a fraction of the cost of comparing them.
    let last = word.as_bytes().last_chunk::<3>();
    let fits = |british: &str| british.as_bytes().last_chunk() == last && word.ends_with(british);
    if let Some((british, american)) = ENDINGS.iter().find(|(british, _)| fits(british)) {
        *word = [&word[..word.len() - british.len()], american].concat().into();
    }
}

/// The likely mistypings of a normalised word: an inner letter dropped, doubled or swapped with the
/// next, or in a long word one vowel for another. Short words have none; theirs are other words.
pub(crate) fn slips(word: &str, mut found: impl FnMut(WordKey)) {
    const VOWELS: &[u8] = b"aeiou";
    let letters = word.as_bytes();
    if letters.len() < 6 {
        return;
    }
    let mut before = WordKey::EMPTY;
    for at in 1..letters.len() - 1 {
        before = before.then(letters[at - 1]);
        let mut splice = |replaced: usize, with: &[u8]| {
            let extend = |key, bytes: &[u8]| bytes.iter().copied().fold(key, WordKey::then);
            found(extend(extend(before, with), &letters[at + replaced..]));
        };
        splice(1, &[]);
        splice(0, &[letters[at]]);
        splice(2, &[letters[at + 1], letters[at]]);
        if letters.len() >= 9 && VOWELS.contains(&letters[at]) {
            VOWELS.iter().for_each(|&vowel| splice(1, &[vowel]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_word_agree() {
        for (written, expected) in [
            ("Tumours", "tumor"),
            ("HAEMANGIOMAS", "hemangioma"),
            ("oedema", "edema"),
            ("characterised", "characterized"),
            ("masses", "mass"),
            ("cavities", "cavity"),
            ("sinuses", "sinus"),
            ("Koch’s", "koch"),
            ("centimetres", "centimeter"),
            ("metastasis", "metastasis"),
        ] {
            assert_eq!(normalise(written), expected);
        }
    }
}
