//! Runs the stages, and holds what they found.

use crate::document::Document;
use crate::examples::{self, Example, Examples};
use crate::inputs::{self, Inputs};
use crate::remarks::{self, Answers, Limits};
use crate::unread::{Topic, Unread};
use crate::{constraints, markup, parts, site};
use anyhow::{Result, bail};
use judge_base::site::{Rules, Site, Style};
use judge_base::value::{Arguments, Returned, Signature, one_per_line};
use judge_space::constraint::syntax::Line;
use judge_space::constraint::{Operation, Source};
use judge_space::generate::{Pattern, Plan, Random, generate};

const GUESSED: &str = "`input` is guessed from the examples; compare it with the statement";

pub struct Statement {
    pub site: Option<Site>,
    pub style: Style,
    pub examples: Vec<Example>,
    /// The parameters and result that the examples show.
    pub signature: Option<Signature>,
    /// They load together, every example satisfies them, and inputs can be made from them.
    pub constraints: Vec<Line>,
    pub unread: Vec<Unread>,
    pub answers: Answers,
    pub limits: Limits,
    pub is_interactive: bool,
    /// The powers that a paste had flattened, like "105 as 10^5".
    pub restored_powers: Vec<String>,
    /// Which examples had to be left out, and why.
    pub notes: Vec<String>,
    pub(crate) inputs: Inputs,
}

impl Statement {
    pub fn read(pasted: &str) -> Result<Self> {
        let page = markup::page(pasted);
        let text: String = page.blocks.iter().map(|block| block.verbatim() + "\n").collect();
        let parts = parts::parts(&page.blocks);
        let Examples { form, found: mut examples, notes } = examples::find(&text, &parts);
        let (site, style) = (site::find(form, pasted, &text), form.style());
        let document = Document::new(&parts, style, page.keeps_powers);

        let is_interactive = style == Style::Stdio && remarks::is_interactive(&document);
        if examples.is_empty() && !is_interactive {
            let reasons: String = notes.iter().map(|note| format!("{note}\n")).collect();
            bail!(
                "no example was found\n{reasons}judge reads `Input:` and `Output:` lines, \
                 Programmers' 입출력 예 table, and `Sample Input` blocks; paste the whole statement"
            );
        }
        if is_interactive {
            // Its samples are dialogues, which no program can be given as its input.
            examples.clear();
        }

        let (mut signature, mut results) = (None, Vec::new());
        let inputs = match style {
            Style::Stdio => Inputs::of_program(&document, &examples),
            Style::Function => {
                let calls = examples.iter().filter_map(|it| Arguments::parse(&it.input).ok());
                let calls: Vec<Arguments> = calls.collect();
                results.extend(examples.iter().filter_map(|it| Returned::parse(&it.answer).ok()));
                signature =
                    inputs::signature(Rules::of(site).function_name, &document, &calls, &results);
                Inputs::of_function(&document, signature.as_ref(), &calls, &results)
            }
        };
        let answers = Answers::find(&document, &text, &examples, &results);

        let mut found = constraints::Constraints::default();
        if !is_interactive {
            found = constraints::read(&document, &inputs);
        }
        let mut unread = found.unread;
        unread.extend(answers.unread(&document, &examples));
        if inputs.is_guess {
            unread.push(Unread::new(Topic::Layout, GUESSED));
        }
        Ok(Self {
            site,
            style,
            examples,
            signature,
            constraints: found.lines,
            unread,
            answers,
            limits: Limits::find(&text, Rules::of(site)),
            is_interactive,
            restored_powers: found.restored_powers,
            notes,
            inputs,
        })
    }

    pub fn needs_checker(&self) -> bool {
        self.answers.are_several && !self.is_interactive
    }

    /// The lines of `input`, for a program.
    pub fn layout(&self) -> &[String] {
        &self.inputs.declaration.layout
    }

    /// A design problem's constructor and methods, as far as the statement declares them.
    pub fn operations(&self) -> &[Operation] {
        &self.inputs.operations
    }

    /// A few small inputs that the constraints allow, so that a misreading shows at a glance.
    pub fn generated_inputs(&self) -> Vec<String> {
        let Some(model) = self.inputs.model(&self.constraints) else { return Vec::new() };
        let mut texts = Vec::new();
        for size in [2, 4, 6] {
            let plan = Plan { cells: 200, pattern: Some(Pattern::Small), ..Plan::up_to(size) };
            let Ok(instance) = generate(&model, plan, &mut Random::new(1, size)) else { continue };
            texts.push(match model.write(instance) {
                Source::Text(text) => text,
                Source::Arguments(values) => one_per_line(&values),
            });
        }
        texts.dedup();
        texts
    }
}
