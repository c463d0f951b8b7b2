import { type CrewNetwork, EVENTS, TASKS } from "./network.ts";
import { RULES } from "./timetable.ts";

/** A stretch of work on one bus, between two events. */
export interface Piece {
  from: number;
  to: number;
  minutes: number;
  /** Its share of a duty's reduced cost. */
  price: number;
  /** The minutes from its end at the break to the duty's sign-on or sign-off. */
  reach: number;
}

/**
 * The cheapest piece of work between any two events. Length, cost and bus counts depend on the two
 * ends alone, so the trips in between are a plain longest path, with no resource to track.
 */
export class PieceTable {
  private readonly network: CrewNetwork;
  /** The duals earned strictly between two trips of one piece, and the trip before the last. */
  private readonly between: Float64Array;
  private readonly previous: Int32Array;
  /** A piece's price is `leaving[from] + arriving[to] - between`. */
  private readonly leaving: Float64Array;
  private readonly arriving: Float64Array;
  /** For each event, the pieces that can end or begin there, as their other event, shortest first. */
  private readonly origins: Int32Array[];
  private readonly destinations: Int32Array[];

  constructor(network: CrewNetwork) {
    const { trips, time } = network;
    this.network = network;
    this.between = new Float64Array(trips.length ** 2);
    this.previous = new Int32Array(trips.length ** 2);
    this.leaving = new Float64Array(time.length);
    this.arriving = new Float64Array(time.length);
    this.update(new Float64Array(trips.length * TASKS + network.countTimes.length));
    const isPiece = (from: number, to: number): boolean => {
      const minutes = time[to] - time[from];
      if (minutes < RULES.minPiece || minutes > RULES.maxPiece) return false;
      return from % EVENTS < TASKS && to % EVENTS > 0 && this.price(from, to) < Infinity;
    };
    const byTime = Int32Array.from(time.keys()).sort((a, b) => time[a] - time[b]);
    this.destinations = Array.from(time, (_, from) => byTime.filter((to) => isPiece(from, to)));
    this.origins = Array.from(time, (_, to) => byTime.filter((from) => isPiece(from, to)).reverse());
  }

  update(duals: ArrayLike<number>): void {
    const { trips, time, nextTrips, countTimes, countsBefore } = this.network;
    const { between, previous } = this;
    const count = trips.length;
    const countDuals = [0];
    for (const at of countTimes.keys()) countDuals.push(countDuals[at] + duals[count * TASKS + at]);

    const whole = new Float64Array(count);
    for (let trip = 0; trip < count; trip++) {
      for (let task = 0; task < TASKS; task++) whole[trip] += duals[trip * TASKS + task];
      let earned = 0;
      for (let stage = 0; stage < EVENTS; stage++) {
        const event = trip * EVENTS + stage;
        this.arriving[event] = time[event] - countDuals[countsBefore[event]] - earned;
        this.leaving[event] = -this.arriving[event] - whole[trip];
        if (stage < TASKS) earned += duals[trip * TASKS + stage];
      }
    }

    between.fill(-Infinity);
    for (let first = 0; first < count; first++) {
      const row = first * count;
      const deadline = trips[first].end.time + RULES.maxPiece;
      between[row + first] = -whole[first];
      for (let trip = first; trip < count && time[trip * EVENTS + 1] <= deadline; trip++) {
        const earned = between[row + trip] + whole[trip];
        if (earned === -Infinity) continue;
        const following = nextTrips[trip];
        for (let at = 0; at < following.length; at++) {
          const next = following[at];
          if (time[next * EVENTS + 1] > deadline) break;
          if (earned <= between[row + next]) continue;
          between[row + next] = earned;
          previous[row + next] = trip;
        }
      }
    }
  }

  /** The pieces that end (or begin) at `event`, cheapest first, less those that a shorter one beats. */
  front(event: number, ending: boolean): Piece[] {
    const { time, signOn, signOff } = this.network;
    const others = ending ? this.origins[event] : this.destinations[event];
    const front: Piece[] = [];
    for (let at = 0; at < others.length; at++) {
      const from = ending ? others[at] : event;
      const to = ending ? event : others[at];
      const price = this.price(from, to);
      const reach = ending ? time[to] - signOn[from] : signOff[to] - time[from];
      // The front is built dearest first, so the likeliest rivals are at its end.
      let place = front.length;
      while (place > 0 && front[place - 1].price <= price && front[place - 1].reach > reach) place--;
      if (place > 0 && front[place - 1].price <= price) continue;
      const piece = { from, to, minutes: time[to] - time[from], price, reach };
      if (place === front.length) front.push(piece);
      else front.splice(place, 0, piece);
    }
    return front.reverse();
  }

  /** The trips that a piece touches, in order. */
  tripsOf({ from, to }: Piece): number[] {
    const first = Math.floor(from / EVENTS);
    const trips = [Math.floor(to / EVENTS)];
    while (trips[0] !== first) trips.unshift(this.previous[first * this.network.trips.length + trips[0]]);
    return trips;
  }

  private price(from: number, to: number): number {
    const pair = ((from / EVENTS) | 0) * this.network.trips.length + ((to / EVENTS) | 0);
    return this.leaving[from] + this.arriving[to] - this.between[pair];
  }
}
