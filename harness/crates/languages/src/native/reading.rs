//! C++ that reads a stdio input into named variables.

use crate::typed_reading::Spelling;
use judge_base::input_format::Scalar;

const HEAD: &str = "#include <bits/stdc++.h>
using namespace std;

template <class Value> Value input() {
    Value value{};
    cin >> value;
    return value;
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
";

pub const SPELLING: Spelling = Spelling {
    reserved: "and asm auto bool break case catch char class compl concept const continue default \
        delete do double else enum explicit export extern false float for friend goto if inline \
        int long mutable namespace new not operator or private protected public register requires \
        return short signed sizeof static struct switch template this throw true try typedef \
        typename union unsigned using virtual void volatile while xor cin cout input string test \
        vector EOF NULL",
    head: HEAD,
    tail: "}\n",
    depth: 1,
    scalar: |scalar| match scalar {
        Scalar::Count | Scalar::Integer => ("long long", "input<long long>()"),
        Scalar::Real => ("double", "input<double>()"),
        Scalar::Huge | Scalar::Word | Scalar::Line => ("string", "input<string>()"),
    },
    list_of: |element| format!("vector<{element}>"),
    new_list: |element, length| format!("vector<{element}>({length})"),
    declare: |_, name, value| format!("auto {name} = {value};"),
    count_to: |index, count| format!("for (int {index} = 0; {index} < {count}; {index}++)"),
    when: |condition| format!("if ({condition})"),
    is_word: |variable, quoted| format!("{variable} == {quoted}"),
    no_word: "string()",
};
