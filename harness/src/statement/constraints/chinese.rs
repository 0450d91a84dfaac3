//! The commonest sentences of Chinese statements.

use super::character_sets::Listing;
use super::names::{Names, Readings};
use crate::text::pattern;

pub fn readings(line: &str, names: &Names) -> Option<Readings> {
    if let Some(range) = pattern!(r"节点.*[数量目].*\[(.+), *(.+)\]").captures(line) {
        return Some(vec![
            names
                .nodes()
                .iter()
                .map(|name| format!("{} <= {name}.length <= {}", &range[1], &range[2]))
                .collect(),
        ]);
    }
    let found = pattern!(
        r"^([A-Za-z_][\w\[\], 、和]*?) ?(?:都|均)?",
        r"(?:(?:[仅只]?由|[仅只]?包?含有?|(为|是))(.+?)(?:组成|构成)?|(中.*(?:互不相同|唯一).*))$"
    )
    .captures(line)?;
    let subjects: Vec<String> =
        found[1].split([',', '、', '和']).map(|subject| subject.trim().to_owned()).collect();
    let listing = found
        .get(3)
        .map(|phrase| Listing::read(phrase.as_str()))
        .map_or(Some(None), |listing| listing.map(Some))?;
    Some(names.for_each(&subjects, |subject| {
        listing.as_ref().map_or(vec![format!("distinct({subject})")], |listing| {
            listing.constraints(subject, found.get(2).is_some())
        })
    }))
}
