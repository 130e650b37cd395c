import { Stack } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import type { GraphType } from '../../model/graphs/template.ts';
import { fetchDraft, usePreview, type Target } from './api.ts';
import { AxesEditor } from './AxesEditor.tsx';
import { leadOf, toItems, toSignals, withSource, type Signal, type Slot } from './draft.ts';
import classes from './mapping.module.css';
import { PreviewPane } from './PreviewPane.tsx';
import { SignalPicker } from './SignalPicker.tsx';
import { SourceTree } from './SourceTree.tsx';
import { VariableRow } from './VariableRow.tsx';
import type { Field } from './variables.ts';

const PREVIEW_DELAY_MS = 120;

interface MappingEditorProps {
  /** The file's path in the API. */
  file: string;
  type: GraphType;
  /** Absent while the graph is being made. */
  graphId?: string;
  /** The type follows from the source that is picked. */
  anyType?: boolean;
  fields: Field[];
  signals: Signal[];
  onChange: (signals: Signal[], type: GraphType) => void;
  /** Goes above the variables. */
  children?: ReactNode;
}

export function MappingEditor(props: MappingEditorProps): ReactNode {
  const { file, type, graphId, anyType, fields, signals, onChange, children } = props;
  const [chosen, setChosen] = useState<{ index: number; slot?: Slot }>({ index: 0 });
  const index = Math.min(chosen.index, signals.length - 1);
  const signal = signals[index];
  const lead = leadOf(type);
  const field =
    fields.find(({ slot }) => slot === chosen.slot) ?? fields.find(({ slot }) => slot === lead)!;

  const wanted = useMemo(() => {
    const target: Target = graphId ? { graph_id: graphId } : { type };
    return { target, items: signals.some((each) => each[lead]) ? toItems(signals) : undefined };
  }, [graphId, type, signals, lead]);
  const [asked] = useDebouncedValue(wanted, PREVIEW_DELAY_MS);
  const preview = usePreview(file, asked.target, asked.items);
  const answered = toSignals(preview.data?.mapping ?? [])[index] ?? {};
  const checked = answered[lead]?.source === signal[lead]?.source ? answered : {};

  function change(next: Signal, nextType = type): void {
    // The frames of a graph have one clock.
    const shared = type === '0D' ? undefined : next.x;
    const others = signals.map((each) => (shared ? { ...each, x: shared } : each));
    onChange(others.with(index, next), nextType);
  }

  const complete = useMutation({
    mutationFn: (source: string) =>
      fetchDraft(file, source, anyType && signals.length === 1 ? {} : wanted.target),
  });

  /** New values come with the coordinates that the file gives them. */
  function pick(source: string): void {
    const picked = withSource(signal, field.slot, source);
    if (field.slot !== lead) return change(picked);
    complete.mutate(source, {
      onSuccess(draft) {
        const [found] = toSignals(draft.mapping);
        const hasBars = fields.some(({ slot }) => slot === 'y_err') || signals.length === 1;
        if (!hasBars) delete found.y_err;
        const isFresh = !graphId && signals.length === 1;
        const clock = type !== '0D' && signals.length > 1 && picked.x ? { x: picked.x } : {};
        change(isFresh ? found : { ...picked, ...found, ...clock }, draft.type);
      },
    });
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
            key={each.slot}
            file={file}
            field={each}
            item={signal[each.slot]}
            checked={checked[each.slot]}
            active={each === field}
            onActivate={() => setChosen({ index, slot: each.slot })}
            onClear={() => change(withSource(signal, each.slot, undefined))}
            onUnit={(source_unit) =>
              change({
                ...signal,
                [each.slot]: { ...signal[each.slot], source_unit, unit_assumed: undefined },
              })
            }
          />
        ))}
        <div className={classes.tools}>
          <AxesEditor {...{ file, type, fields, signal, checked }} onChange={change} />
          {type !== '2D' && type !== '3D' && signals[0][lead] && (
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
