/** For checking our own plans: a breach is a bug of ours, never a fault in the input. */
export function ensure(holds: unknown, breach: string): asserts holds {
  if (!holds) throw new Error(`The plan failed its check: ${breach}.`);
}
