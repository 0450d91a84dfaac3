//! Java that reads a stdio input into named variables.

use crate::typed_reading::Spelling;
use judge_base::input_format::Scalar;

const HEAD: &str = r#"import java.io.*;
import java.math.BigInteger;
import java.util.*;

public class Main {
    static BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    static StringTokenizer words = new StringTokenizer("");

    static String next() throws IOException {
        while (!words.hasMoreTokens()) {
            words = new StringTokenizer(in.readLine());
        }
        return words.nextToken();
    }

    public static void main(String[] args) throws IOException {
"#;

pub const SPELLING: Spelling = Spelling {
    reserved: "abstract assert boolean break byte case catch char class const continue default do \
        double else enum extends false final finally float for goto if implements import \
        instanceof int interface long native new null package private protected public return \
        short static strictfp super switch synchronized this throw throws transient true try void \
        volatile while args test Double Integer Long String",
    head: HEAD,
    tail: "    }\n}\n",
    depth: 2,
    scalar: |scalar| match scalar {
        Scalar::Count => ("int", "Integer.parseInt(next())"),
        Scalar::Integer => ("long", "Long.parseLong(next())"),
        Scalar::Huge => ("BigInteger", "new BigInteger(next())"),
        Scalar::Real => ("double", "Double.parseDouble(next())"),
        Scalar::Word | Scalar::Line => ("String", "next()"),
    },
    list_of: |element| format!("{element}[]"),
    new_list: |element, length| {
        let (scalar, inner) = element.split_at(element.find('[').unwrap_or(element.len()));
        format!("new {scalar}[{length}]{inner}")
    },
    declare: |kind, name, value| format!("{kind} {name} = {value};"),
    count_to: |index, count| format!("for (int {index} = 0; {index} < {count}; {index}++)"),
    when: |condition| format!("if ({condition})"),
    is_word: |variable, quoted| format!("{variable}.equals({quoted})"),
    no_word: "\"\"",
};
