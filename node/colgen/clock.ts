/** Milliseconds of this process's CPU time, which other programs do not disturb. */
export function cpuClock(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
