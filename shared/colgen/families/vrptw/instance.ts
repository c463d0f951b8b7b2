/** The depot, or a customer. Service must start between `ready` and `due`. */
export interface Site {
  id: number;
  x: number;
  y: number;
  demand: number;
  ready: number;
  due: number;
  service: number;
}

export interface RoutingInstance {
  vehicles: number;
  capacity: number;
  /** The depot comes first. */
  sites: Site[];
}

/** Distance and travel time, cut to one decimal as in the exact routing literature. */
export function distance(from: Site, to: Site): number {
  return Math.floor(10 * Math.sqrt((from.x - to.x) ** 2 + (from.y - to.y) ** 2) + 1e-9) / 10;
}

/** Shrinks each window about its centre to at most `width`, keeping the customer within reach. */
export function narrowWindows(instance: RoutingInstance, width: number): RoutingInstance {
  const [depot, ...customers] = instance.sites;
  const narrowed = customers.map((site) => {
    if (site.due - site.ready <= width) return site;
    const earliest = Math.ceil(depot.ready + distance(depot, site));
    const latest = Math.floor(depot.due - site.service - distance(site, depot));
    const centred = Math.floor((site.ready + site.due - width) / 2);
    const reachable = Math.min(Math.max(centred, earliest - width), latest);
    const ready = Math.min(Math.max(reachable, site.ready), site.due - width);
    return { ...site, ready, due: ready + width };
  });
  return { ...instance, sites: [depot, ...narrowed] };
}

/**
 * A lower bound from the assignment relaxation, by row and column reduction: each customer is entered once and
 * left once. Windows rule some arcs out, and the fewest routes that carry the demand all leave the depot and return.
 */
export function leastDistance({ sites, capacity }: RoutingInstance): number {
  const [depot, ...customers] = sites;
  const arc = (from: Site, to: Site): number => {
    const length = distance(from, to);
    const leaves = from.ready + (from === depot ? 0 : from.service);
    return from !== to && leaves + length <= to.due + 1e-6 ? length : Infinity;
  };
  const least = (among: Site[], cost: (site: Site, at: number) => number): number =>
    among.reduce((best, site, at) => Math.min(best, cost(site, at)), Infinity);
  const into = sites.map((to) => least(sites, (from) => arc(from, to)));
  const outOf = sites.map((from) => least(sites, (to, at) => arc(from, to) - into[at]));
  const routes = Math.ceil(customers.reduce((sum, { demand }) => sum + demand, 0) / capacity - 1e-9) || 1;
  return sites.reduce((sum, _, at) => sum + (at === 0 ? routes : 1) * (into[at] + outOf[at]), 0);
}
