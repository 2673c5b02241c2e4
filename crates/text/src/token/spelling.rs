//! One spelling for each word, whatever its case, its side of the Atlantic or its number.

use super::blank::is_invisible;

/// Identifies a normalised word. Keys exist only in memory; files store the words themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WordKey(pub u64);

impl WordKey {
    /// The key of a word that is already normalised.
    pub const fn of(word: &[u8]) -> Self {
        // FNV-1a: the same on every platform, and quick on words this short.
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut at = 0;
        while at < word.len() {
            hash = (hash ^ word[at] as u64).wrapping_mul(0x0100_0000_01b3);
            at += 1;
        }
        Self(hash)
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

/// Overwrites `normal` with `word` in lower case, singular and American spelling.
pub(crate) fn normalise(word: &str, normal: &mut String) {
    normal.clear();
    if word.is_ascii() {
        normal.push_str(word);
        normal.make_ascii_lowercase();
    } else {
        for letter in word.chars().flat_map(char::to_lowercase) {
            match letter {
                '’' => normal.push('\''),
                'ﬀ'..='ﬄ' => normal.push_str(LIGATURES[letter as usize - 'ﬀ' as usize]),
                _ if is_invisible(letter) => {}
                _ => normal.push(letter),
            }
        }
    }
    if normal.len() > 3 {
        make_singular(normal);
    }
    if normal.len() > 5 {
        make_american(normal);
    }
}

/// Whether a noun is written as a plural.
pub(crate) fn is_plural(noun: &str) -> bool {
    let ends_with = |ending: &[u8]| {
        noun.as_bytes()
            .rchunks(ending.len())
            .next()
            .is_some_and(|end| end.eq_ignore_ascii_case(ending))
    };
    let singular = ends_with(b"ss") || ends_with(b"us") || ends_with(b"is");
    ends_with(b"s") && !singular || ends_with(b"ci")
}

fn make_singular(word: &mut String) {
    let cut = match word.as_bytes() {
        [.., b'\'', b's']
        | [.., b't' | b'n', b'c', b'h', b'e', b's']
        | [.., b's', b's', b'e', b's']
        | [_, _, _, .., b'u', b's', b'e', b's'] => 2,
        // "Secondaries" are metastases, and "secondary" is not.
        [.., b'd', b'a', b'r', b'i', b'e', b's'] => 0,
        [_, _, .., b'i', b'e', b's'] => {
            word.truncate(word.len() - 3);
            return word.push('y');
        }
        [.., b's' | b'u' | b'i', b's'] => 0,
        [.., b's'] => 1,
        _ => 0,
    };
    word.truncate(word.len() - cut);
}

fn make_american(word: &mut String) {
    if word.starts_with("oe") {
        word.remove(0);
    }
    let stem = &word.as_bytes()[..word.len() - 1];
    if let Some(at) = stem.windows(2).position(|pair| pair == b"ae") {
        word.remove(at);
    }
    // The last letter rules out most endings at a fraction of the cost of comparing them.
    let last = word.as_bytes().last();
    let fits = |british: &str| british.as_bytes().last() == last && word.ends_with(british);
    if let Some((british, american)) = ENDINGS.iter().find(|(british, _)| fits(british)) {
        word.truncate(word.len() - british.len());
        word.push_str(american);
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
    let mut slip = Vec::new();
    let mut splice = |at: usize, replaced: usize, with: &[u8]| {
        slip.clear();
        slip.extend(letters[..at].iter().chain(with).chain(&letters[at + replaced..]));
        found(WordKey::of(&slip));
    };
    for at in 1..letters.len() - 1 {
        splice(at, 1, &[]);
        splice(at, 0, &[letters[at]]);
        splice(at, 2, &[letters[at + 1], letters[at]]);
        if letters.len() >= 9 && VOWELS.contains(&letters[at]) {
            VOWELS.iter().for_each(|&vowel| splice(at, 1, &[vowel]));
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
            let mut normal = String::new();
            normalise(written, &mut normal);
            assert_eq!(normal, expected);
        }
    }
}
