import { posix } from 'node:path';
import type { DataAxis } from '../../model/graphs/kinds.ts';
import type { AxisUse, SignalItem, SignalPart } from '../mapping/apiItems.ts';
import { COORDINATE_LABELS } from '../mapping/coordinates.ts';
import type { CoordinateKind } from '../mapping/vocabulary.ts';
import type { OpenFile, Proposal } from '../sources/openFile.ts';
import { readAll } from '../sources/sourceArray.ts';

/** Proposes graphs from a group of EFIT's or GACODE's datasets, whose first axis counts the slices. */
export class SliceGroup {
  readonly #file: OpenFile;
  readonly #group: string;
  /** A single slice may have neither a time nor a step. */
  readonly #timeAxis: string | undefined;

  constructor(file: OpenFile, group: string) {
    this.#file = file;
    this.#group = group;
    this.#timeAxis = ['time', 'step'].find((name) => file.usable(this.path(name)));
  }

  path(name: string): string {
    return posix.join(this.#group, name);
  }

  names(): string[] {
    return [...this.#file.container.children(this.#group)];
  }

  /** Returns the numbers as they are stored, and none for a dataset that the file lacks. */
  values(name: string): Float64Array {
    const source = this.#file.usable(this.path(name));
    return source ? readAll(source) : new Float64Array();
  }

  /** Writers fill with zeros what they did not compute or measure. */
  isWritten(name: string): boolean {
    return this.values(name).some((value) => Math.abs(value) > 0);
  }

  /** A dataset that is the same at all times has only the axes that are given here. */
  item(variable: SignalPart, name: string, ...axes: AxisUse[]): SignalItem {
    const source = this.path(name);
    const hasSlices = (this.#file.usable(source)?.shape.length ?? 0) > axes.length;
    return { variable, source, axes: hasSlices ? [this.#timeAxis ? 'time' : 0, ...axes] : axes };
  }

  /** Returns no proposal if the file lacks one of the sources. */
  propose(graph: string, items: SignalItem[], doubt?: string): Proposal[] {
    if (items.length === 0 || !items.every(({ source }) => this.#file.usable(source))) return [];
    if (items[0].axes?.[0] !== 'time') return [{ graph, items, doubt }];
    const label = this.#timeAxis === 'step' ? 'Equilibrium' : undefined;
    return [{ graph, items: [{ ...this.item('time', this.#timeAxis!), label }, ...items], doubt }];
  }

  radial(name: string, kind: CoordinateKind): SignalItem {
    return { ...this.item('radial', name, 'radial'), label: COORDINATE_LABELS[kind] };
  }

  positions(title: string, r: string, z: string, ...axes: DataAxis[]): SignalItem[] {
    return [{ ...this.item('r', r, ...axes), series_names: [title] }, this.item('z', z, ...axes)];
  }
}
