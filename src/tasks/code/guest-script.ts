/** A script that calls `main` in the sandbox. Functions go there as source, so it can reach others only as `parts`. */
export function guestScript<Job, Parts extends object>(
  main: (job: Job, parts: Parts) => unknown,
  job: Job,
  parts: Parts,
): string {
  const sources = Object.entries(parts).map(([name, part]) => `${name}: ${String(part)}`);
  // tsx wraps functions in calls of `__name`.
  return `'use strict'; ((__name) => (${String(main)})(${JSON.stringify(job)}, { ${sources.join()} }))((f) => f)`;
}
