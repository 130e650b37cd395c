/** Watches how far elements are from the window. */
import type { Distance } from './schedule.ts';

/** The margin around the window within which an element is at each distance, from the nearest. */
export const MARGINS = { visible: '0px', close: '400px', near: '1200px' };

type Zone = keyof typeof MARGINS;

export class DistanceObserver {
  readonly #onChange: (distances: Map<Element, Distance>) => void;
  readonly #observers = new Map<Zone, IntersectionObserver>();
  readonly #zonesOf = new Map<Element, Set<Zone>>();

  constructor(onChange: (distances: Map<Element, Distance>) => void) {
    this.#onChange = onChange;
    for (const [zone, rootMargin] of Object.entries(MARGINS) as [Zone, string][]) {
      const report = (changes: IntersectionObserverEntry[]): void => this.#report(zone, changes);
      this.#observers.set(zone, new IntersectionObserver(report, { rootMargin }));
    }
  }

  observe(element: Element): void {
    this.#zonesOf.set(element, new Set());
    for (const observer of this.#observers.values()) observer.observe(element);
  }

  unobserve(element: Element): void {
    this.#zonesOf.delete(element);
    for (const observer of this.#observers.values()) observer.unobserve(element);
  }

  /** The first observer to call takes the news of the others too, so that no distance is half known. */
  #report(caller: Zone, reported: IntersectionObserverEntry[]): void {
    const moved = new Map<Element, Set<Zone>>();
    for (const [zone, observer] of this.#observers) {
      const changes = zone === caller ? reported : observer.takeRecords();
      for (const { target, isIntersecting } of changes) {
        const zones = this.#zonesOf.get(target);
        if (!zones) continue;
        if (isIntersecting) zones.add(zone);
        else zones.delete(zone);
        moved.set(target, zones);
      }
    }
    const distances = new Map<Element, Distance>();
    for (const [element, zones] of moved)
      distances.set(element, [...this.#observers.keys()].find((zone) => zones.has(zone)) ?? 'far');
    this.#onChange(distances);
  }
}
