/** The known name that `name` most likely misspells: same start, or at most one letter in four apart. */
export function closestName(name: string, known: string[]): string | undefined {
  const typed = name.toLowerCase().replace(/[-_ ]/g, "");
  return known.find((candidate) => {
    const meant = candidate.toLowerCase();
    if (typed.length >= 4 && (meant.startsWith(typed) || typed.startsWith(meant))) return true;
    const strays = (from: string, to: string): number =>
      [...from].filter((letter) => !to.includes(letter)).length;
    const alike = typed[0] === meant[0] && Math.abs(typed.length - meant.length) <= 1;
    return alike && Math.max(strays(typed, meant), strays(meant, typed)) <= meant.length / 4;
  });
}
