//! Builds a model from a problem's lines.

use super::answer::{ANSWER, AnswerRule, speaks_of_answer};
use super::layout::Layout;
use super::resolve::{self, Aliases};
use super::syntax::{Claim, Line, parse};
use super::variable::Variable;
use super::{Design, Flaw, Instance, MAX_CELLS, Model, Range, Source};
use judge_base::text::Fault;
use judge_base::value::Type;

/// Each line is compared with every other.
const MAX_LINES: usize = 1000;

/// What a model is built from.
#[derive(Debug, Clone, Default)]
pub struct Declaration {
    /// For function style: each parameter's names, the main one first, and its type.
    pub parameters: Vec<(Vec<String>, Type)>,
    /// For a design problem, whose variables are then the parameters.
    pub design: Option<Design>,
    /// For stdio: the lines of `input`.
    pub layout: Vec<String>,
    pub constraints: Vec<String>,
}

impl Declaration {
    pub fn of_design(design: Design) -> Self {
        let parameters = design.variables().into_iter().map(|(name, kind)| (vec![name], kind));
        Self { parameters: parameters.collect(), design: Some(design), ..Self::default() }
    }
}

impl Model {
    pub fn build(declaration: &Declaration, cases: &[Source]) -> Result<Self, Flaw> {
        let mut model = Self {
            lines: [&declaration.constraints[..], &declaration.layout].concat(),
            parameter_count: declaration.parameters.len(),
            constraint_count: declaration.constraints.len(),
            ..Self::default()
        };
        if model.lines.len() > MAX_LINES {
            let message = format!(
                "this is past the limit of {MAX_LINES} lines of constraints and input; \
                 use a `generator` and a `validator`"
            );
            return Err(Flaw::Line(MAX_LINES, Fault::new(0, message)));
        }
        let mut lines = Vec::new();
        for (number, text) in declaration.constraints.iter().enumerate() {
            lines.push((number, parse::line(text).map_err(|fault| Flaw::Line(number, fault))?));
        }
        let implied = if declaration.layout.is_empty() {
            model.declare_parameters(declaration)?
        } else {
            model.declare_layout(declaration, &lines, cases)?
        };
        lines.extend(implied);
        model.resolve(&lines)?;
        model.drop_needless_guards();
        model.lay_out_slots();
        model.relate_slots();
        model.narrow_slots()?;
        let instances: Vec<Instance> =
            cases.iter().filter_map(|case| model.read(case).ok()).collect();
        model.close_bounds(&instances);
        for slot in model.slots.iter_mut().filter(|slot| slot.name.ends_with("#depths[i]")) {
            slot.range = Range::new(0, MAX_CELLS as i128);
        }
        model.size_slots = model.find_size_slots();
        model.check_size().map(|()| model)
    }

    /// Makes the variables of a function. Returns the lines that its trees and its calls imply.
    fn declare_parameters(
        &mut self,
        declaration: &Declaration,
    ) -> Result<Vec<(usize, Line)>, Flaw> {
        self.variables = parameters(declaration)?;
        let mut implied =
            Vec::from_iter(declaration.design.as_ref().map(|it| self.declare_calls(it)));
        for tree in self.variables.clone().iter().filter(|it| it.kind == Type::TreeNode) {
            let depths = Variable::new(&format!("{}#depths", tree.name), Type::INT.array());
            implied.push((self.lines.len(), Claim::lengths_equal(&tree.name, &depths.name).into()));
            self.lines.push(format!("{} is a tree", tree.name));
            self.variables.push(depths);
        }
        Ok(implied)
    }

    /// Makes a design's columns rows of one table. Returns the line that says so.
    fn declare_calls(&mut self, design: &Design) -> (usize, Line) {
        let mut line = parse::line(&design.implied()).expect("a valid line");
        self.variables[design.first_column()].labels = design.methods();
        for (index, column) in self.variables.iter_mut().enumerate().skip(design.first_column()) {
            (column.per_line, column.presence) = (true, design.presence(index));
            line.claims.push(Claim::lengths_equal(Design::CALLS, &column.name));
        }
        self.design = Some(design.clone());
        self.lines.push("a case makes at least one call".to_owned());
        (self.lines.len() - 1, line)
    }

    /// Makes the variables of a stdio input. Returns the lines that its layout implies.
    fn declare_layout(
        &mut self,
        declaration: &Declaration,
        lines: &[(usize, Line)],
        cases: &[Source],
    ) -> Result<Vec<(usize, Line)>, Flaw> {
        let first = declaration.constraints.len();
        let claims: Vec<&Claim> = lines.iter().flat_map(|(_, line)| &line.claims).collect();
        let sample = cases.iter().find_map(Source::text);
        let layout = Layout::parse(&declaration.layout, &claims, sample, &mut self.variables)
            .map_err(|(number, fault)| Flaw::Line(first + number, fault))?;
        let implied = self.layout.insert(layout).implied_lines(&self.variables);
        Ok(implied.into_iter().map(|(number, line)| (first + number, line)).collect())
    }

    fn resolve(&mut self, lines: &[(usize, Line)]) -> Result<(), Flaw> {
        let claims: Vec<&Claim> = lines.iter().flat_map(|(_, line)| &line.claims).collect();
        let aliases = Aliases::find(&claims, &self.variables);
        let has_own_answer = self.variables.iter().any(|variable| variable.is_called(ANSWER));
        for (number, line) in lines {
            if !has_own_answer && speaks_of_answer(line) {
                let rule = AnswerRule::of(line, *number);
                self.answer_rules.push(rule.map_err(|fault| Flaw::Line(*number, fault))?);
                continue;
            }
            let rules = resolve::rules(line, *number, &self.variables, &aliases);
            self.rules.extend(rules.map_err(|fault| Flaw::Line(*number, fault))?);
        }
        self.rules = resolve::recognise(std::mem::take(&mut self.rules));
        if let Some(layout) = &self.layout {
            self.rules.extend(layout.test_rules(&self.variables, self.constraint_count));
        }
        Ok(())
    }
}

fn parameters(declaration: &Declaration) -> Result<Vec<Variable>, Flaw> {
    let variable = |(names, kind): &(Vec<String>, Type)| match kind.leaf() {
        Type::Unsupported(_) | Type::Void => Err(Flaw::Unsupported(format!(
            "`{}` holds values of several types, which constraints cannot describe",
            names[0]
        ))),
        Type::TreeNode if kind.depth() > 0 => Err(Flaw::Unsupported(format!(
            "`{}` is an array of trees, which constraints cannot describe",
            names[0]
        ))),
        leaf => Ok(Variable {
            other_names: names[1..].to_vec(),
            ..Variable::new(&names[0], leaf.clone().nested(kind.depth()))
        }),
    };
    declaration.parameters.iter().map(variable).collect()
}
