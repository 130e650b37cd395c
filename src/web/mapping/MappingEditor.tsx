import { Stack } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { API_NAMES } from '../../model/graphs/apiNames.ts';
import { findTemplate } from '../../model/graphs/catalogue.ts';
import type { StartingDraft } from '../../model/graphs/editing.ts';
import { GRAPH_KINDS, isMap, isProfile, type GraphType } from '../../model/graphs/kinds.ts';
import type { Slot } from '../../model/graphs/signals.ts';
import type { FileAddress } from '../api/files.ts';
import { DRAFTING, fetchDraft, shapesIn, usePreview, type Target } from './api.ts';
import { AxesEditor } from './AxesEditor.tsx';
import { CoordinatePicker } from './CoordinatePicker.tsx';
import { mainSlot, toItems, toSignals, withCoordinate, type Signal } from './draft.ts';
import classes from './mapping.module.css';
import { withoutSource, withSource, withValues } from './picking.ts';
import { PreviewPane } from './PreviewPane.tsx';
import { SignalPicker } from './SignalPicker.tsx';
import { SourceTree } from './SourceTree.tsx';
import { VariableRow } from './VariableRow.tsx';
import type { Field } from './variables.ts';

const PREVIEW_DELAY_MS = 120;

interface MappingEditorProps {
  file: FileAddress;
  type: GraphType;
  /** The graph's id is absent while the graph is being made. */
  graphId?: string;
  /** The type follows from the source that is picked. */
  anyType?: boolean;
  fields: Field[];
  signals: Signal[];
  onChange: (signals: Signal[], type: GraphType) => void;
  /** The children go above the variables. */
  children?: ReactNode;
}

export function MappingEditor(props: MappingEditorProps): ReactNode {
  const { file, type, graphId, anyType, fields, signals, onChange, children } = props;
  const [chosen, setChosen] = useState<{ index: number; slot?: Slot }>({ index: 0 });
  const index = Math.min(chosen.index, signals.length - 1);
  const signal = signals[index];
  const kind = GRAPH_KINDS[type];
  const main = mainSlot(type);
  const namesCoordinate = isProfile(kind) && !!graphId && !!findTemplate(graphId);
  const field =
    fields.find(({ slot }) => slot === chosen.slot) ?? fields.find(({ slot }) => slot === main)!;

  const wanted = useMemo(() => {
    const target: Target = graphId ? { graph_id: graphId } : { type };
    return { target, items: signals.some((each) => each[main]) ? toItems(signals) : undefined };
  }, [graphId, type, signals, main]);
  const [asked] = useDebouncedValue(wanted, PREVIEW_DELAY_MS);
  const preview = usePreview(file, asked.target, asked.items);
  // A signal without values is not sent, and so has no place in the answer.
  const sentBefore = signals.slice(0, index).filter((each) => each[main]).length;
  const answered = toSignals(preview.data?.mapping ?? [])[sentBefore] ?? {};
  const checked = answered[main]?.source === signal[main]?.source ? answered : {};

  function change(next: Signal, nextType = type, at = index): void {
    // All signals of a graph with frames share one time.
    const time = next[API_NAMES.time];
    const withTime = (each: Signal): Signal =>
      time ? { ...each, [API_NAMES.time]: time } : withoutSource(each, API_NAMES.time);
    onChange((kind.hasFrames ? signals.map(withTime) : signals).with(at, next), nextType);
  }

  function takeValues(draft: StartingDraft, at: number): void {
    const old = signals[at];
    if (!old) return;
    const [found] = toSignals(draft.mapping);
    const isAlone = signals.length === 1;
    const keeps = (slot: Slot): boolean =>
      !!old[slot]?.byHand ||
      (slot === API_NAMES.time && kind.hasFrames && !isAlone) ||
      (!found[slot] && (!!graphId || !isAlone));
    change(withValues(old, found, draft.type, keeps, shapesIn(file)), draft.type, at);
  }

  // The answer is put into the signals as they are when it comes, with any edits made meanwhile.
  const takeLatest = useRef(takeValues);
  useEffect(() => void (takeLatest.current = takeValues));

  const complete = useMutation({
    mutationKey: DRAFTING,
    mutationFn: (source: string) =>
      fetchDraft(file, source, anyType && signals.length === 1 ? {} : wanted.target),
  });

  /** New values come with the coordinates that the file gives them. */
  function pick(source: string): void {
    if (field.slot !== main)
      return change(withSource(signal, type, field.slot, source, shapesIn(file)));
    if (source === signal[main]?.source) return complete.reset();
    complete.mutate(source, { onSuccess: (draft) => takeLatest.current(draft, index) });
  }

  return (
    <div className={classes.editor}>
      <SourceTree
        file={file}
        label={`Source for ${field.name}`}
        selected={complete.isPending ? complete.variables : signal[field.slot]?.source}
        onPick={pick}
      />
      <Stack gap="sm" miw={0}>
        {children}
        {fields.map((each) => (
          <VariableRow
            key={`${index} ${each.slot}`}
            file={file}
            field={each}
            item={signal[each.slot]}
            checked={checked[each.slot]}
            active={each === field}
            onActivate={() => setChosen({ index, slot: each.slot })}
            onClear={() => change(withoutSource(signal, each.slot))}
            onUnit={(source_unit) =>
              change({
                ...signal,
                [each.slot]: { ...signal[each.slot], source_unit, unit_assumed: undefined },
              })
            }
          />
        ))}
        {namesCoordinate && signal[API_NAMES.radial] && (
          <CoordinatePicker
            label={signal[API_NAMES.radial]?.label ?? checked[API_NAMES.radial]?.label}
            onChange={(label) =>
              onChange(
                signals.map((each) => withCoordinate(each, label)),
                type,
              )
            }
          />
        )}
        <div className={classes.tools}>
          <AxesEditor key={index} {...{ file, type, fields, signal, checked }} onChange={change} />
          {!isMap(kind) && (signals.length > 1 || signal[main]) && (
            <SignalPicker
              signals={signals}
              index={index}
              onSelect={(next) => setChosen({ ...chosen, index: next })}
              onChange={(next, at) => {
                onChange(next, type);
                setChosen({ index: at });
              }}
            />
          )}
        </div>
        <PreviewPane preview={preview} drafting={complete.isPending} />
      </Stack>
    </div>
  );
}
