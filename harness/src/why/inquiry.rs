//! From a failing input to the likeliest lines and the fixes.
//!
//! Edits are tried in waves, each of them one build, the natural ones on suspect lines first. The
//! inquiry ends with the first fixes that hold.

use super::lines::Lines;
use super::probes::Probe;
use super::record::{Diagnosis, Fix};
use super::screen::Screen;
use super::vetting::{Finding, Vetter};
use crate::judging::Executor;
use crate::mutation::{Edit, Edits, Mends, Spot, Spots};
use anyhow::Result;
use judge_base::interrupt::Deadline;
use judge_base::progress::Progress;
use judge_languages::syntax::{Syntax, has_word};
use rayon::prelude::*;
use std::cmp::Reverse;

const MOST_FIXES: usize = 3;
/// The bytes of code that one build holds. A method of the JVM's may have 64 KB once compiled.
const WAVE_BYTES: usize = 45_000;
/// The bytes of the test that chooses a copy.
const CHOICE_BYTES: usize = 20;
/// After so many edits, those that have passed the probes are vetted.
const PORTION: usize = 150;
/// Of each kind of edit that needs a build of its own.
const MOST_APART: usize = 8;
const ODDEST_APART: u8 = 4;

pub struct Inquiry<'s, 'a> {
    vetter: Vetter<'s, 'a>,
    others: &'s [Probe],
    progress: &'s dyn Progress,
    pub lines: Lines,
    /// The inputs that have refuted an edit.
    refuting: Vec<Probe>,
    fixes: Vec<Fix>,
    edits_tried: usize,
    /// When edits are no longer screened, so that some time is left to vet those that passed.
    screening_end: Deadline,
}

fn size(spot: &Spot) -> usize {
    spot.range.len() + CHOICE_BYTES
}

impl<'s, 'a> Inquiry<'s, 'a> {
    pub fn new(
        vetter: Vetter<'s, 'a>,
        others: &'s [Probe],
        screening_end: Deadline,
        progress: &'s dyn Progress,
    ) -> Self {
        let (lines, refuting, fixes) = Default::default();
        Self { vetter, others, progress, lines, refuting, fixes, edits_tried: 0, screening_end }
    }

    pub fn is_over(&self) -> bool {
        !self.fixes.is_empty() || self.vetter.search.end.has_passed()
    }

    pub fn conclude(mut self) -> Diagnosis {
        for (place, fix) in self.fixes.iter().enumerate() {
            self.lines.note_fix(fix.line, place);
        }
        Diagnosis {
            lines: self.lines.likeliest(self.vetter.original.source()),
            cut_short: self.fixes.is_empty() && self.screening_end.has_passed(),
            fixes: self.fixes,
            edits_tried: self.edits_tried,
            notes: Vec::new(),
        }
    }

    /// Gives each edit a build of its own.
    pub fn try_apart(&mut self, edits: &[Edit]) -> Result<()> {
        for pair in edits[..edits.len().min(MOST_APART)].chunks(2) {
            if !self.is_over() && !self.screening_end.has_passed() {
                self.edits_tried += pair.len();
                self.vet(&Vec::from_iter(pair))?;
            }
        }
        Ok(())
    }

    pub fn try_mends(&mut self, mut spots: Spots, mends: &Mends, root: Syntax) -> Result<()> {
        let everywhere = spots.clone();
        // Where one build cannot hold all, the first only shows which spots are run.
        let fits =
            spots.all.iter().map(|spot| size(spot) * spot.edits.len()).sum::<usize>() <= WAVE_BYTES;
        let mut first = spots.clone();
        if !fits {
            first.all.iter_mut().for_each(|spot| spot.edits.clear());
        }
        let screen = self.screen(first)?;
        let reached = self.cover(&screen);
        spots.all.retain(|spot| reached.contains(&spot.range.start));
        let apart = self.edits_outside(&everywhere, &spots, mends, root);
        if fits {
            self.try_wave(&screen, &reached)?;
            spots.all.clear();
        }
        drop(screen);
        while !self.is_over() && !self.screening_end.has_passed() && spots.edit_count() > 0 {
            let screen = self.screen(self.next_wave(&mut spots))?;
            self.try_wave(&screen, &reached)?;
        }
        self.try_apart(&apart)
    }

    fn screen(&self, spots: Spots) -> Result<Screen<'s, 'a>> {
        self.progress.stage("building edits", None);
        let Vetter { original, search, first } = self.vetter;
        Screen::new(original, spots, (first, self.others), search.end)
    }

    /// The starts of the spots that the failing input may run.
    fn cover(&mut self, screen: &Screen) -> Vec<usize> {
        let spots = &screen.mutants.spots;
        self.progress.stage("finding the lines that are run", Some(spots.len() as u64));
        let (progress, end) = (self.progress, self.vetter.search.end);
        let tallies: Vec<_> = spots
            .par_iter()
            .map(|numbered| {
                progress.advance(1);
                if end.has_passed() { None } else { screen.coverage(numbered.trap) }
            })
            .collect();
        let mut reached = Vec::new();
        for (numbered, tally) in spots.iter().zip(tallies) {
            if let Some(tally) = tally {
                self.lines.note_coverage(numbered.spot.lines.start, tally);
                reached.push(numbered.spot.range.start);
            }
        }
        reached
    }

    /// The lower, the sooner it is tried.
    fn turn(&self, edit: &Edit) -> f64 {
        f64::from(edit.oddity) - 10.0 * self.lines.suspicion(edit.line)
    }

    /// Takes the likeliest edits out of `left`, as many as one build holds.
    fn next_wave(&self, left: &mut Spots) -> Spots {
        let mut order: Vec<(f64, usize, &Edit)> = Vec::new();
        for (place, spot) in left.all.iter().enumerate() {
            order.extend(spot.edits.iter().map(|edit| (self.turn(edit), place, edit)));
        }
        order.sort_by(|(a, ..), (b, ..)| a.total_cmp(b));
        let (mut wave, mut bytes) = (left.clone(), 0);
        wave.all.iter_mut().for_each(|spot| spot.edits.clear());
        for (_, place, edit) in order {
            bytes += size(&left.all[place]);
            if bytes > WAVE_BYTES {
                break;
            }
            wave.all[place].edits.push(edit.clone());
        }
        for (spot, taken) in left.all.iter_mut().zip(&wave.all) {
            spot.edits.retain(|edit| !taken.edits.contains(edit));
        }
        wave
    }

    fn try_wave(&mut self, screen: &Screen, reached: &[usize]) -> Result<()> {
        let spots = screen.mutants.spots.iter().filter(|it| reached.contains(&it.spot.range.start));
        let mut edits: Vec<(u64, &Edit)> =
            spots.flat_map(|it| (it.trap + 1..).zip(&it.spot.edits)).collect();
        edits.sort_by(|(_, a), (_, b)| self.turn(a).total_cmp(&self.turn(b)));
        for portion in edits.chunks(PORTION) {
            if !self.is_over() {
                let candidates = self.screen_edits(screen, portion);
                self.vet_candidates(screen, candidates)?;
            }
        }
        Ok(())
    }

    /// Those that pass every probe, the most natural first.
    fn screen_edits<'e>(
        &mut self,
        screen: &Screen,
        edits: &[(u64, &'e Edit)],
    ) -> Vec<(u64, &'e Edit)> {
        self.progress.stage("trying edits", None);
        self.progress.advance(self.edits_tried as u64);

        let (progress, end) = (self.progress, self.screening_end);
        let effect = |&(number, edit): &(u64, &'e Edit)| {
            progress.advance(1);
            (!end.has_passed()).then(|| (number, edit, screen.effect(number)))
        };
        let effects: Vec<_> = edits.par_iter().with_max_len(1).filter_map(effect).collect();
        self.edits_tried += effects.len();
        let mut candidates = Vec::new();
        for (number, edit, tally) in effects {
            self.lines.note_effect(edit, tally);
            if tally.is_perfect() && edit.oddity < Mends::UNNATURAL {
                candidates.push((number, edit));
            }
        }
        candidates.sort_by_key(|(number, edit)| {
            (edit.oddity, edit.text.len().abs_diff(edit.range.len()), Reverse(edit.line), *number)
        });
        candidates
    }

    /// The best of each line in turn. What refutes one is tried on the rest before they get a build.
    fn vet_candidates(&mut self, screen: &Screen, mut left: Vec<(u64, &Edit)>) -> Result<()> {
        let mut applied = 0;
        loop {
            let fresh = &self.refuting[applied..];
            left = left
                .into_par_iter()
                .filter(|(number, _)| fresh.iter().all(|probe| screen.passes(*number, probe)))
                .collect();
            applied = self.refuting.len();
            let mut round: Vec<&Edit> = Vec::new();
            left.retain(|(_, edit)| {
                let is_taken =
                    round.len() < MOST_FIXES && round.iter().all(|other| other.line != edit.line);
                if is_taken {
                    round.push(edit);
                }
                !is_taken
            });
            if round.is_empty() || self.is_over() {
                return Ok(());
            }
            self.vet(&round)?;
            if self.is_over() {
                return Ok(());
            }
        }
    }

    fn vet(&mut self, edits: &[&Edit]) -> Result<()> {
        self.progress.stage("stressing edits", None);
        for finding in self.vetter.vet(edits, &self.refuting)? {
            match finding {
                Finding::Holds(fix) if self.fixes.iter().all(|known| known.line != fix.line) => {
                    self.fixes.push(fix)
                }
                Finding::Refuted(probe) => self.refuting.push(*probe),
                Finding::Holds(_) | Finding::Dropped => {}
            }
        }
        Ok(())
    }

    /// The natural edits that no spot can hold, on lines that are run or that declare what those use.
    fn edits_outside(
        &self,
        all: &Spots,
        reached: &Spots,
        mends: &Mends,
        root: Syntax,
    ) -> Vec<Edit> {
        let source = self.vetter.original.source();
        let run: String =
            reached.all.iter().flat_map(|spot| [&source[spot.range.clone()], " "]).collect();
        let is_spot = |node: Syntax| {
            all.all
                .binary_search_by_key(&node.range().start, |spot| spot.range.start)
                .is_ok_and(|place| node.range().end <= all.all[place].range.end)
        };
        let matters = |node: &Syntax| {
            let declaration = node
                .ancestors()
                .find(|it| it.kind().contains("declara") && it.field("body").is_none());
            let name = declaration
                .and_then(|it| it.descendants().find(|part| part.kind() == "identifier"));
            self.lines.suspicion(node.line()) > 0.0
                || name.is_some_and(|name| has_word(&run, name.text()))
        };
        let nodes = root.walk(|node| !is_spot(node)).filter(|node| !is_spot(*node)).filter(matters);
        let mut edits: Vec<Edit> = nodes
            .flat_map(|node| mends.of_node(node))
            .filter(|edit| edit.oddity <= ODDEST_APART)
            .collect();
        edits.sort_by(|a, b| self.turn(a).total_cmp(&self.turn(b)));
        edits
    }
}
