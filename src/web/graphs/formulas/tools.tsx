/** Each tool is a few fields that write a formula for one card. */
import { NativeSelect } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { FLUX_COORDINATES, TAPERS } from '../../../model/formula/term.ts';
import { MAX_WINDOWS, MIN_WINDOW, usualWindow } from '../../../model/formula/traceFunctions.ts';
import { RADIAL_COORDINATES } from '../../../model/graphs/coordinates.ts';
import { kindOf } from '../../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import { useFileChoices } from '../../api/files.ts';
import { getGraphData } from '../../api/graphs.ts';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { isMapped } from '../arrangement.ts';
import { dataIdOf, isOnCard, type Card } from '../cards.ts';
import { withLabels } from '../fileLabels.ts';
import { cardView, useView } from '../view/store.ts';
import { isInput, type Names } from './completion.ts';
import { call, quoted, referenceTo, signalOf } from './writing.ts';

export interface ToolProps extends Names {
  card: Card;
  onWrite: (formula: string) => void;
}

const OVERLAPS = [0, 0.25, 0.5, 0.75, 0.9];

/** Writes the formula whenever the fields change it, and so leaves alone what was typed since. */
export function useWriting(formula: string | undefined, { onWrite }: ToolProps): void {
  const write = useEffectEvent(onWrite);
  useEffect(() => void (formula && write(formula)), [formula]);
}

/** Lets the user choose a signal of a graph, if it has several in the first file that has it. */
function useSignal(
  graph: GraphTemplate,
  { workspaceId, files, graphs }: Names,
  label = 'Signal',
): { text?: string; field: ReactNode; sampleCount?: number } {
  const file = files.find((each) => isOnCard(graph, each))!;
  const address = { workspace_id: workspaceId, file_id: file.id, graph_id: dataIdOf(graph) };
  const { data, isPending } = useQuery({
    queryKey: ['signals', address, file.last_update_time],
    queryFn: () => getGraphData({ ...address, first_frame: true }),
  });
  const names = data?.series_names ?? [];
  const [chosen, setChosen] = useState(0);
  const index = chosen < names.length ? chosen : 0;
  return {
    text: isPending ? undefined : signalOf(referenceTo(graph, graphs), names, index),
    sampleCount: data?.time_count,
    field: names.length > 1 && (
      <NativeSelect
        label={label}
        data={names.map((name, i) => ({ value: String(i), label: name }))}
        value={index}
        onChange={(event) => setChosen(Number(event.currentTarget.value))}
      />
    ),
  };
}

export function SpectraTool(props: ToolProps & { name: keyof typeof MAX_WINDOWS }): ReactNode {
  const { name, card } = props;
  const signal = useSignal(card, props);
  const [window, setWindow] = useState<number>();
  const [overlap, setOverlap] = useState(0.5);
  const [taper, setTaper] = useState<string>(TAPERS[0]);
  const [times, setTimes] = useState(() =>
    name === 'spectrum'
      ? cardView(useView.getState(), card).x?.map((time) => Number(time.toPrecision(12)))
      : undefined,
  );
  const count = signal.sampleCount ?? Infinity;
  const windows = Array.from({ length: 16 }, (_, k) => MIN_WINDOW * 2 ** k).filter(
    (size) => size <= Math.max(MIN_WINDOW, Math.min(MAX_WINDOWS[name], count)),
  );
  const size = window ?? usualWindow(count);
  const trace = signal.text && (times ? call('between', signal.text, ...times) : signal.text);
  useWriting(
    trace && call(name, trace, size, overlap, taper === 'hann' ? undefined : quoted(taper)),
    props,
  );
  return (
    <>
      {signal.field}
      <NativeSelect
        label="Window"
        data={windows.map((each) => ({ value: String(each), label: `${each} samples` }))}
        value={size}
        onChange={(event) => setWindow(Number(event.currentTarget.value))}
      />
      <NativeSelect
        label="Overlap"
        data={OVERLAPS.map((each) => ({ value: String(each), label: `${100 * each} %` }))}
        value={overlap}
        onChange={(event) => setOverlap(Number(event.currentTarget.value))}
      />
      <NativeSelect
        label="Taper"
        data={TAPERS.map((value) => ({ value, label: value[0].toUpperCase() + value.slice(1) }))}
        value={taper}
        onChange={(event) => setTaper(event.currentTarget.value)}
      />
      {times?.map((time, end) => (
        <NumberField
          key={end}
          label={end ? 'To' : 'From'}
          unit="s"
          value={time}
          onChange={(value) => setTimes(times.with(end, value))}
        />
      ))}
    </>
  );
}

export function AgainstTool(props: ToolProps): ReactNode {
  const { card, graphs, files } = props;
  const shown = files.filter((file) => isOnCard(card, file));
  const traces = graphs.filter(
    (graph) => isInput(graph) && !kindOf(graph).hasFrames && isMapped(graph, shown),
  );
  const [key, setKey] = useState(traces.find((graph) => graph.key !== card.key)?.key);
  const other = traces.find((graph) => graph.key === key) ?? card;
  const upwards = useSignal(card, props);
  const across = useSignal(other, props, 'Its signal');
  useWriting(upwards.text && across.text && call('against', upwards.text, across.text), props);
  return (
    <>
      {upwards.field}
      <NativeSelect
        label="Against"
        data={traces.map((graph) => ({ value: graph.key, label: graph.name }))}
        value={key}
        onChange={(event) => setKey(event.currentTarget.value)}
      />
      {across.field}
    </>
  );
}

export function HistoryTool(props: ToolProps): ReactNode {
  const signal = useSignal(props.card, props);
  const [scale, setScale] = useState('Linear');
  useWriting(
    signal.text && call('history', signal.text, scale === 'Linear' ? undefined : '"log"'),
    props,
  );
  return (
    <>
      {signal.field}
      <NativeSelect
        label="Color scale"
        data={['Linear', 'Logarithmic']}
        value={scale}
        onChange={(event) => setScale(event.currentTarget.value)}
      />
    </>
  );
}

export function PointTool(props: ToolProps): ReactNode {
  const [place, setPlace] = useState(0.5);
  useWriting(call('at', referenceTo(props.card, props.graphs), place), props);
  return <NumberField label="Coordinate" value={place} step={0.05} onChange={setPlace} />;
}

export function RemapTool(props: ToolProps): ReactNode {
  const { workspaceId, card, graphs, files } = props;
  const shown = files.filter((file) => isOnCard(card, file));
  const all = withLabels(useFileChoices(workspaceId).data ?? []);
  const equilibria = all.filter((file) => file.graphs.includes('MEP'));
  const labels = shown.map((file) => file.coordinates[card.computed?.coordinate_of ?? card.key]);
  const [target, setTarget] = useState(
    labels[0] === RADIAL_COORDINATES.psi_n.label ? 'rho_tor' : 'psi_n',
  );
  const [line, setLine] = useState<number>();
  const [fileId, setFileId] = useState(() =>
    shown.some((file) => file.graphs.includes('MEP'))
      ? ''
      : (files.find((file) => file.graphs.includes('MEP'))?.id ?? ''),
  );
  const isUpright = labels.includes(RADIAL_COORDINATES.z.label);
  const hasLine = isUpright || target === 'r' || labels.includes(RADIAL_COORDINATES.r.label);
  const other = all.find(({ id }) => id === fileId);
  useWriting(
    call(
      'remap',
      referenceTo(card, graphs),
      quoted(target === 'r' ? 'R' : target),
      hasLine && line !== undefined ? `${line} [m]` : undefined,
      other && quoted(other.label === other.original_name ? other.label : other.id),
    ),
    props,
  );
  return (
    <>
      <NativeSelect
        label="Against"
        data={FLUX_COORDINATES.map((value) => ({ value, label: RADIAL_COORDINATES[value].symbol }))}
        value={target}
        onChange={(event) => setTarget(event.currentTarget.value)}
      />
      <NativeSelect
        label="Equilibrium"
        data={[
          { value: '', label: "Each file's own" },
          ...equilibria.map(({ id, label }) => ({ value: id, label })),
        ]}
        value={fileId}
        onChange={(event) => setFileId(event.currentTarget.value)}
      />
      {hasLine && (
        <NumberField
          label={isUpright ? 'R of the line' : 'Z of the line'}
          placeholder={isUpright ? undefined : 'That of the axis'}
          unit="m"
          value={line}
          onChange={setLine}
          onClear={() => setLine(undefined)}
        />
      )}
    </>
  );
}
