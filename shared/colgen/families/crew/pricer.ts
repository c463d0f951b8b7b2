import type { CrewNetwork } from "./network.ts";
import type { Piece, PieceTable } from "./pieces.ts";
import { RULES } from "./timetable.ts";

/**
 * For each event, the best duty whose first piece ends there and the best whose second piece begins
 * there, if its pieces' prices sum to less than `limit`. The best of all duties is among them, and
 * the pool is spread over the whole day.
 */
export function bestDuties(network: CrewNetwork, table: PieceTable, limit: number): Piece[][] {
  const { time, signOff, afterBreak } = network;
  const seconds = Array.from(time, (_, event) => table.front(event, false));
  const cheapestSecond = Float64Array.from(seconds, (front) => front[0]?.price ?? Infinity);
  const bestBeginningAt: (Piece[] | undefined)[] = new Array(time.length);
  const priceBeginningAt = new Float64Array(time.length).fill(limit);
  const duties = new Set<Piece[]>();

  for (let end = 0; end < time.length; end++) {
    const firsts = table.front(end, true);
    if (firsts.length === 0) continue;
    const alone = firsts.find((piece) => piece.reach + signOff[end] - time[end] <= RULES.maxDuty);
    let best = alone && alone.price < limit ? [alone] : undefined;
    let bestPrice = best ? best[0].price : limit;

    for (const begin of afterBreak[end]) {
      let toBeat = Math.max(bestPrice, priceBeginningAt[begin]);
      const maxReach = RULES.maxDuty - (time[begin] - time[end]);
      for (const first of firsts) {
        if (first.price + cheapestSecond[begin] >= toBeat) break;
        for (const second of seconds[begin]) {
          const price = first.price + second.price;
          if (price >= toBeat) break;
          if (first.minutes + second.minutes > RULES.maxWork || first.reach + second.reach > maxReach)
            continue;
          const duty = [first, second];
          if (price < bestPrice) {
            best = duty;
            bestPrice = price;
          }
          if (price < priceBeginningAt[begin]) {
            bestBeginningAt[begin] = duty;
            priceBeginningAt[begin] = price;
          }
          toBeat = Math.max(bestPrice, priceBeginningAt[begin]);
          break;
        }
      }
    }
    if (best) duties.add(best);
  }
  for (const duty of bestBeginningAt) if (duty) duties.add(duty);
  return [...duties];
}
