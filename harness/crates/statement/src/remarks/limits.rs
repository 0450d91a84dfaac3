//! The limits on time and memory.

use crate::vocabulary::{phrases, wording};
use judge_base::site::Rules;
use judge_base::text::units::{parse_duration, parse_size};

#[derive(Debug, Default)]
pub struct Limits {
    /// With its unit, as judge.toml takes it.
    pub time: Option<String>,
    pub memory: Option<String>,
    /// Whether slower languages go without what the site otherwise adds for them.
    pub refuses_extra_time: bool,
    pub refuses_extra_memory: bool,
}

impl Limits {
    /// `text` is the whole page, whose head holds the limits.
    pub(crate) fn find(text: &str, rules: &Rules) -> Self {
        let time = wording!("time limit").captures(text).map(|found| {
            format!("{}{}", &found[1], if found[2].starts_with('m') { "ms" } else { "s" })
        });
        let memory = wording!("memory limit").captures(text).map(|found| {
            format!("{}{}", &found[1], if found[2].starts_with(['g', 'G']) { "GiB" } else { "MiB" })
        });
        Self {
            time: time
                .filter(|time| parse_duration(time).is_ok())
                .or(rules.usual_time_limit.map(str::to_owned)),
            memory: memory
                .filter(|memory| parse_size(memory).is_ok())
                .or(rules.usual_memory_limit.map(str::to_owned)),
            refuses_extra_time: phrases!("no extra time").are_in(text),
            refuses_extra_memory: phrases!("no extra memory").are_in(text),
        }
    }
}
