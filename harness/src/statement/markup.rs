//! Turns HTML and Markdown into plain lines. Superscripts become `^`, table cells are parted by
//! tabs, and a preformatted block stands between two marker lines.

use crate::text::{is_blank, pattern};
use regex::Captures;
use unicode_normalization::UnicodeNormalization;

pub const BLOCK_START: &str = "\u{1}";
pub const BLOCK_END: &str = "\u{2}";

pub fn plain_text(pasted: &str) -> String {
    let spaces = |text: &str| -> String {
        text.chars()
            .filter_map(|c| {
                if !is_blank(c) || c.is_ascii() {
                    Some(c)
                } else {
                    c.is_whitespace().then_some(' ')
                }
            })
            .collect()
    };
    // Some macOS programs save Hangul decomposed.
    let composed = |found: &Captures| found[0].nfc().collect::<String>();
    let pasted = pattern!(r"[\u{1100}-\u{11ff}]+").replace_all(pasted, composed);
    let pasted = spaces(&join_formulas(&pasted.replace('\r', "\n")));
    // Collections of solutions keep theirs below the statement.
    let end = pattern!(r"(?m)^(<!-- description:end|#+ (Solutions?|解法|풀이)\s*$)")
        .find(&pasted)
        .map_or(pasted.len(), |found| found.start());
    let is_html = pattern!(r"(?i)</(p|pre|li|td|div|code|strong|h\d)>").is_match(&pasted[..end]);
    from_markdown(&if is_html {
        spaces(&from_html(&pasted[..end]))
    } else {
        scripts(&pasted[..end])
    })
}

/// A copy of rendered maths puts each subscript and each power on a line of its own.
fn join_formulas(pasted: &str) -> String {
    let first_sample = pattern!(r"(?m)^(Sample Input|入力例)").find(pasted);
    let (prose, samples) = pasted.split_at(first_sample.map_or(0, |found| found.start()));
    let prose = pattern!(r"(\w) *\n(\S{1,8}) *\n\u{200b} *\n ?").replace_all(prose, "${1}_{$2}");
    let prose = pattern!(r"\b(10|2) *\n([−-]?\d{1,2}) *\n ?").replace_all(&prose, "$1^$2 ");
    prose.into_owned() + samples
}

fn scripts(text: &str) -> String {
    let text = pattern!(r"(?is)<sup[^>]*>(.*?)</sup>").replace_all(text, |found: &Captures| {
        let power = pattern!(r"<[^>]*>|&nbsp;|\s|\u{200b}").replace_all(&found[1], "");
        match power.parse::<i32>() {
            Ok(_) => format!("^{power} "),
            Err(_) if matches!(&*power, "" | "th" | "st" | "nd" | "rd") => power.into_owned(),
            Err(_) => format!("^({power})"),
        }
    });
    pattern!(r"(?i)</?sub[^>]*>").replace_all(&text, "").into_owned()
}

fn from_html(html: &str) -> String {
    let text = scripts(
        &pattern!(r"(?is)<!--.*?-->|<script.*?</script>|<style.*?</style>|<button.*?</button>")
            .replace_all(html, ""),
    );
    // Outside <pre>, a line break in the source is only a space.
    let text = pattern!(r"(?is)<pre\b.*?</pre>|<tr\b.*?</tr>|<li\b.*?(</li>|<ul)|<p\b.*?</p>")
        .replace_all(&text, |found: &Captures| match found[0].to_ascii_lowercase().get(..4) {
            Some("<pre") => pattern!(r"(?i)</div>\s*<div[^>]*>")
                .replace_all(
                    &pattern!(r"(?i)^(<pre[^>]*>)\s*<div[^>]*>|</div>\s*(</pre>)$")
                        .replace_all(&found[0], "$1$2"),
                    "\n",
                )
                .into_owned(),
            Some("<tr>" | "<tr ") => pattern!(r"(?i)\s*\n\s*|<br ?/?>|</?p\b[^>]*>")
                .replace_all(&found[0], "")
                .into_owned(),
            _ => pattern!(r"\s*\n\s*").replace_all(&found[0], " ").into_owned(),
        });
    // Only real tags go: `a<b && c>d` is text.
    let tags = pattern!(
        r#"(?i)<(/?)(p|pre|li|ul|ol|br|div|h\d|tr|td|th|table|thead|tbody|code|strong|b|em|i|u|"#,
        r#"s|span|font|a|img|var|tt|meta|link|html|head|body|title|section|blockquote|hr|small|"#,
        r#"big|samp|!doctype)(\s+html|(\s+[\w:-]+(=("[^"]*"|'[^']*'|[^\s>]+)))*)\s*/?>"#
    );
    let text = tags.replace_all(&text, |tag: &Captures| {
        match (tag[2].to_ascii_lowercase().as_str(), &tag[1]) {
            ("pre", "") => format!("\n{BLOCK_START}\n"),
            ("pre", _) => format!("\n{BLOCK_END}\n"),
            ("td" | "th", "/") => "\t".to_owned(),
            ("li", "") => "\n- ".to_owned(),
            (
                "p" | "br" | "div" | "ul" | "ol" | "hr" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6",
                _,
            )
            | ("tr", "/") => "\n".to_owned(),
            _ => String::new(),
        }
    });
    html_escape::decode_html_entities(&text).into_owned()
}

fn from_markdown(text: &str) -> String {
    let mut lines = Vec::new();
    let mut in_block = false;
    for line in text.lines() {
        let trimmed = line.trim();
        if trimmed.starts_with("```")
            || trimmed == "~~~"
            || trimmed == BLOCK_START
            || trimmed == BLOCK_END
        {
            in_block = trimmed == BLOCK_START || (trimmed != BLOCK_END && !in_block);
            lines.push(if in_block { BLOCK_START } else { BLOCK_END }.to_owned());
        } else if in_block {
            lines.push(line.to_owned());
        } else if !pattern!(r"^\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)+\|?$").is_match(trimmed) {
            lines.push(inline(line));
        }
    }
    lines.join("\n")
}

/// Drops a line's marks, and leaves what stands in double quotes alone.
fn inline(line: &str) -> String {
    let is_row = line.trim().starts_with('|') && line.trim().ends_with('|');
    let line = pattern!(r"^\s*(#{1,6} +|> +)")
        .replace(if is_row { line.trim().trim_matches('|') } else { line }, "");
    let marks = pattern!(
        r#""(\\.|[^"\\])*"|'[^']'|\d\*\*\d|\*\*|`|\$|\\[\[\]_*<>|]|\\[a-z]+|\^\{[^}]*\}|"#,
        r#"_\{[^}]*\}|\{,\}|\\[, ]|\|"#
    );
    let plain = |found: &Captures| match &found[0] {
        "**" | "`" | "$" | "\\," => String::new(),
        "|" if is_row => "\t".to_owned(),
        "\\le" | "\\leq" | "\\leqq" | "\\leqslant" => "<=".to_owned(),
        "\\ge" | "\\geq" => ">=".to_owned(),
        "\\lt" => "<".to_owned(),
        "\\gt" => ">".to_owned(),
        "\\min" | "\\max" => found[0][1..].to_owned(),
        "\\dots" | "\\ldots" | "\\cdots" => "…".to_owned(),
        "\\ne" | "\\neq" => "!=".to_owned(),
        "\\times" | "\\cdot" => "*".to_owned(),
        "{,}" => ",".to_owned(),
        power if power.starts_with("^{") => power.replace(['{', '}'], ""),
        index if index.starts_with("_{") => index.replace(['{', '}', ',', ' '], ""),
        escaped if escaped.len() == 2 && escaped.starts_with('\\') => escaped[1..].to_owned(),
        same => same.to_owned(),
    };
    marks.replace_all(&line, plain).into_owned()
}
