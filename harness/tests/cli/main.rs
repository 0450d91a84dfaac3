//! Tests through the real binary and real compilers.

mod comparison;
mod confinement;
mod constraints;
mod files;
mod functions;
mod helpers;
mod integrations;
mod lifecycle;
mod limits;
mod manual;
mod packages;
mod regress;
mod reports;
mod running;
mod shipped;
mod statements;
mod stress;
mod support;
mod types;
