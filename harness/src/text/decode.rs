//! Undoes what editors and shells do to a file: byte-order marks, UTF-16, CP949 and CRLF.

use encoding_rs::{EUC_KR, Encoding, UTF_8, WINDOWS_1252};

/// Drops a BOM, turns UTF-16 into UTF-8 and CRLF into LF. Every other byte stays.
pub fn normalise(mut bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        Some((encoding, mark)) if encoding == UTF_8 => drop(bytes.drain(..mark)),
        Some((encoding, _)) => bytes = encoding.decode(&bytes).0.into_owned().into_bytes(),
        None => {}
    }
    if let Some(first) = memchr::memmem::find(&bytes, b"\r\n") {
        let mut kept = first;
        for at in first..bytes.len() {
            if bytes[at] != b'\r' || bytes.get(at + 1) != Some(&b'\n') {
                bytes[kept] = bytes[at];
                kept += 1;
            }
        }
        bytes.truncate(kept);
    }
    bytes
}

/// Reads a source file or a statement. What is not Unicode is taken as CP949, which Korean
/// editors write, and failing that as Windows-1252.
pub fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(normalise(bytes)).unwrap_or_else(|error| {
        let bytes = error.as_bytes();
        EUC_KR
            .decode_without_bom_handling_and_without_replacement(bytes)
            .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
            .into_owned()
    })
}

/// White space, with the invisible characters that a paste from a web page brings along.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}
