//! What RTF's control words mean (RTF 1.9.1).

use crate::charset::Charset;
use crate::draft::Place;

/// Where the text of a group that starts with this word goes, if the word is a destination.
pub(super) fn destination(word: &str) -> Option<Place> {
    Some(match word {
        "header" | "headerl" | "headerr" | "headerf" => Place::PageHeader,
        "footer" | "footerl" | "footerr" | "footerf" => Place::PageFooter,
        "footnote" | "annotation" | "shptxt" | "dptxbxtext" => Place::Aside,
        // `nonshppict`, `shprslt` and `nonesttables` repeat their neighbours for older programs.
        "fonttbl" | "colortbl" | "stylesheet" | "info" | "listtable" | "listoverridetable"
        | "revtbl" | "filetbl" | "fldinst" | "pict" | "sn" | "sv" | "nonshppict" | "shprslt"
        | "nonesttables" | "pntxta" | "pntxtb" | "xe" | "tc" => Place::Nowhere,
        _ => return None,
    })
}

/// Whether a group that is marked `\*`, as one that a reader may skip, has text of the document
/// within it.
pub(super) fn holds_text(word: &str) -> bool {
    matches!(
        word,
        "shp" | "shpgrp" | "shpinst" | "shppict" | "do" | "nesttableprops" | "moMath" | "listtext"
    )
}

/// The character that a word stands for.
pub(super) fn character(word: &str) -> Option<&'static str> {
    Some(match word {
        "tab" => "\t",
        "emspace" | "enspace" | "qmspace" => " ",
        "emdash" => "—",
        "endash" => "–",
        "bullet" => "•",
        "lquote" => "‘",
        "rquote" => "’",
        "ldblquote" => "“",
        "rdblquote" => "”",
        _ => return None,
    })
}

/// The character set of `\fcharset`, unless it is the document's own.
pub(super) fn font_charset(number: i32) -> Option<Charset> {
    Some(Charset::CodePage(match number {
        2 => return Some(Charset::Symbol),
        77 => 10000,
        128 => 932,
        129 => 949,
        134 => 936,
        136 => 950,
        161 => 1253,
        162 => 1254,
        163 => 1258,
        177 => 1255,
        178 => 1256,
        186 => 1257,
        204 => 1251,
        222 => 874,
        238 => 1250,
        _ => return None,
    }))
}
