//! What a statement says in passing about order, tolerance and limits.

use crate::text::pattern;
use crate::value::{Returned, Value};

#[derive(Default)]
pub struct Remarks {
    pub compare: Option<&'static str>,
    pub tolerance: Option<f64>,
    pub time_limit: Option<String>,
    pub memory_limit: Option<String>,
    /// Whether it accepts several answers, which only a checker can judge.
    pub has_several_answers: bool,
}

impl Remarks {
    pub fn find(text: &str, site: &str, results: &[Returned]) -> Self {
        // A copy of rendered maths breaks the line before a formula.
        let joined = text.replace(" \n", " ");
        let sentences: Vec<&str> = pattern!(r"\.\s|[。\n]").split(&joined).collect();
        let several = pattern!(
            r"(?i)\b(return|print|output) any\b|\bis also (a )?(valid|correct|accepted)|",
            r"any (valid|such|one of|of them)\b.{0,40}accepted|",
            r"multiple (valid|possible|correct)? ?(answers|solutions).{0,30}\bany\b|",
            r"返回\s*任意\s*(一|其中)|任何一个|아무거나"
        );
        let (time_limit, memory_limit) = limits(text);
        Self {
            compare: order(&sentences, text, results, site),
            tolerance: sentences.iter().find_map(|sentence| tolerance(sentence)),
            time_limit: time_limit.or((site == "Programmers").then(|| "10s".to_owned())),
            memory_limit,
            has_several_answers: several.is_match(text),
        }
    }

    pub fn settings(&self) -> Vec<String> {
        let quoted = [
            ("compare", self.compare),
            ("time_limit", self.time_limit.as_deref()),
            ("memory_limit", self.memory_limit.as_deref()),
        ];
        let quoted =
            quoted.into_iter().filter_map(|(key, value)| Some(format!("{key} = \"{}\"", value?)));
        quoted.chain(self.tolerance.map(|error| format!("tolerance = {error:e}"))).collect()
    }
}

fn order(sentences: &[&str], text: &str, results: &[Returned], site: &str) -> Option<&'static str> {
    let frees = pattern!(
        r"(?i)\bany order\b|order .{0,60}(does not|doesn't) matter|regardless of (the )?order|",
        r"任[意何]\s*顺序|顺序.{0,6}(不重要|无关|任意)|不考虑.{0,10}顺序|순서.{0,8}(상관|관계) ?없"
    );
    // "You may apply the operations in any order" is not about the answer.
    let of_answer = pattern!(r"(?i)return|answer|output|result|print|返回|答案|输出|출력");
    let said: Vec<&&str> = sentences
        .iter()
        .filter(|sentence| frees.is_match(sentence) && of_answer.is_match(sentence))
        .collect();
    let is_list = |result: &Returned| result.value.as_list().is_some() || result.kept.is_some();
    if said.is_empty() || (site != "stdio" && !results.iter().all(is_list)) {
        return None;
    }
    let is_nested = results
        .iter()
        .any(|result| result.value.items().iter().any(|item| matches!(item, Value::List(_))));
    let has_sets = pattern!(
        r"(?i)subsets|power set|combinations|triplets|quadruplets|anagrams|\bgroups\b|子集|组合|",
        r"三元组|四元组|异位词"
    )
    .is_match(text);
    let has_sequences =
        pattern!(r"(?i)permutations|\bpaths\b|subsequences|全排列|路径").is_match(text);
    let says_inner = said.len() > 1
        || said
            .iter()
            .any(|sentence| sentence.contains(" each ") || sentence.contains("lists may"));
    Some(if is_nested && (has_sets || says_inner) && !has_sequences {
        "unordered-deep"
    } else {
        "unordered"
    })
}

pub fn tolerance(sentence: &str) -> Option<f64> {
    pattern!(r"(?i)within|error|accepted|误差|相差|오차").find(sentence)?;
    let power =
        pattern!(r"(?:10\s*\^?\(?|1[eE])[-−]\s*(\d{1,2})\b|10⁻([⁰¹²³⁴⁵⁶⁷⁸⁹])|\b(0\.0{2,}1)\b")
            .captures(sentence)?;
    let exponent = power
        .get(2)
        .and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|known| digit.as_str().starts_with(known)));
    let exponent = exponent
        .map(|digit| digit.to_string())
        .or(power.get(1).map(|digits| digits.as_str().to_owned()));
    exponent.map_or_else(|| power[3].parse().ok(), |exponent| format!("1e-{exponent}").parse().ok())
}

fn limits(text: &str) -> (Option<String>, Option<String>) {
    let time = pattern!(
        r"(?is)(?:time limit|시간 ?제한|时间限制).{0,80}?(\d+(?:\.\d+)?) *(ms|milli|s\b|sec|초|秒)"
    )
    .captures(text);
    let memory = pattern!(
        r"(?is)(?:memory limit|메모리 ?제한|内存限制).{0,80}?(\d+) *(mb|mib|megabytes|gb|gib)"
    )
    .captures(text);
    let time = time.map(|found| {
        format!("{}{}", &found[1], if found[2].starts_with(['m', 'M']) { "ms" } else { "s" })
    });
    let memory = memory.map(|found| {
        format!("{}{}", &found[1], if found[2].starts_with(['g', 'G']) { "GiB" } else { "MiB" })
    });
    (
        time.filter(|text| crate::text::units::parse_duration(text).is_ok()),
        memory.filter(|text| crate::text::units::parse_size(text).is_ok()),
    )
}
