//! The zip archive in which a Word document keeps its parts (ECMA-376 part 2).

use std::collections::HashMap;
use std::io::Read;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use crate::Unread;
use crate::limits::{Allowance, UNPACKED_BYTES};
use crate::xml::Element;

pub(super) struct Package<'a> {
    archive: ZipSliceArchive<&'a [u8]>,
    /// By name, in lower case.
    parts: HashMap<String, (ZipArchiveEntryWayfinder, CompressionMethod)>,
    allowance: Allowance,
}

/// A relationship from one part to another (9.3).
pub(super) struct Link {
    pub id: String,
    pub kind: String,
    pub part: String,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Unread> {
        let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
        let (mut parts, mut entries) = (HashMap::new(), archive.entries());
        while let Some(entry) = entries.next_entry().map_err(damaged)? {
            let name = String::from_utf8_lossy(entry.file_path().as_ref()).to_ascii_lowercase();
            parts.insert(name.replace('\\', "/"), (entry.wayfinder(), entry.compression_method()));
        }
        Ok(Self { archive, parts, allowance: Allowance(UNPACKED_BYTES) })
    }

    pub fn part(&mut self, name: &str) -> Result<Vec<u8>, Unread> {
        let &(place, method) = self.parts.get(&name.to_ascii_lowercase()).ok_or(Unread::Damaged)?;
        let entry = self.archive.get_entry(place).map_err(damaged)?;
        let unpacked: Box<dyn Read> = match method {
            CompressionMethod::STORE => Box::new(entry.data()),
            _ => Box::new(DeflateDecoder::new(entry.data())),
        };
        let mut bytes = Vec::new();
        let mut within_limit = entry.verifying_reader(unpacked).take(self.allowance.0 as u64 + 1);
        within_limit.read_to_end(&mut bytes).map_err(damaged)?;
        self.allowance.spend(bytes.len())?;
        Ok(bytes)
    }

    /// The links of a part, or of the package itself, whose name is empty.
    pub fn links(&mut self, part: &str) -> Result<Vec<Link>, Unread> {
        let (folder, file) = part.split_at(part.rfind('/').map_or(0, |at| at + 1));
        let name = format!("{folder}_rels/{file}.rels").to_ascii_lowercase();
        if !self.parts.contains_key(&name) {
            return Ok(Vec::new());
        }
        let link = |element: &Element| {
            let target = element.attribute("Target")?;
            let rooted = target.strip_prefix('/').or(target.strip_prefix("../"));
            Some(Link {
                id: element.attribute("Id")?.to_owned(),
                kind: element.attribute("Type")?.rsplit('/').next()?.to_owned(),
                part: rooted.map_or_else(|| format!("{folder}{target}"), str::to_owned),
            })
        };
        Ok(Element::parse(&self.part(&name)?)?.children().filter_map(link).collect())
    }
}

fn damaged(_: impl std::error::Error) -> Unread {
    Unread::Damaged
}
