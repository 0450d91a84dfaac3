#ifndef JUDGE_SNAPSHOT_H
#define JUDGE_SNAPSHOT_H

struct judge_snapshot;

/* Takes a snapshot of the program and calls `serve`, which must not return, nor keep anything in
 * globals or on the heap. This returns true in each run, or false at once if it can take none. */
int judge_serve_from_snapshot(void (*serve)(struct judge_snapshot *));

/* Runs the program from the snapshot to its end, and returns its wait status. */
int judge_run_from_snapshot(struct judge_snapshot *snapshot);

#endif
