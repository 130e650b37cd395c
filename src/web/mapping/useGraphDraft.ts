import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { API_GEOMETRY_NAMES, API_NAMES } from '../../model/graphs/apiNames.ts';
import { GRAPH_KINDS, isMap, type GraphType } from '../../model/graphs/kinds.ts';
import type { FileAddress } from '../api/files.ts';
import { DRAFTING, fetchDraft, shapesIn } from './api.ts';
import { mainItem, mainSlot, slotsOf, toSignals, type Signal } from './draft.ts';
import { hasSlot, retyped } from './picking.ts';

export interface Draft {
  type: GraphType;
  signals: Signal[];
}

export interface GraphDraft extends Draft {
  isEdited: boolean;
  /** The user has chosen the type, so it no longer follows from the values that are picked. */
  isTypeChosen: boolean;
  /** The type that is being changed to, if one is. */
  nextType?: GraphType;
  change: (signals: Signal[], type: GraphType) => void;
  retype: (type: GraphType) => void;
}

interface State extends Draft {
  /**
   * The signals under earlier types. A variable that one type has no slot for comes back when
   * another type has.
   */
  earlier: Signal[];
  /** The drafts of the types that were tried since the last other edit, which come back whole. */
  tried: Partial<Record<GraphType, Signal[]>>;
}

/** The present signals, together with the variables that their type has no slot for. */
function withEarlierVariables({ type, signals, earlier }: State): Signal[] {
  const restored = signals.map((signal, index): Signal => {
    const old = earlier[index] ?? {};
    const sameValues = mainItem(old)?.source === signal[mainSlot(type)]?.source;
    const slots = slotsOf(old).filter(
      (slot) =>
        sameValues &&
        !hasSlot(type, slot) &&
        slot !== API_NAMES.value &&
        slot !== API_GEOMETRY_NAMES.r,
    );
    return { ...Object.fromEntries(slots.map((slot) => [slot, old[slot]])), ...signal };
  });
  return isMap(GRAPH_KINDS[type]) ? [...restored, ...earlier.slice(1)] : restored;
}

/** The type and the signals of a custom graph that is being made or edited, from the sources of `file`. */
export function useGraphDraft(file: FileAddress, start: Draft): GraphDraft {
  const [state, setState] = useState<State>({ ...start, earlier: [], tried: {} });
  const retype = useMutation({
    mutationKey: DRAFTING,
    // This asks what the file suggests for each signal's values in a graph of the new type.
    async mutationFn(type: GraphType) {
      const sources = withEarlierVariables(state).flatMap(
        (signal) => mainItem(signal)?.source ?? [],
      );
      const drafts = sources.map(async (source): Promise<[string, Signal]> => {
        const { mapping } = await fetchDraft(file, source, { type });
        return [source, toSignals(mapping)[0]];
      });
      return new Map(await Promise.all(drafts));
    },
  });

  function takeType(type: GraphType, found: Map<string, Signal>): void {
    setState((before) => {
      const earlier = withEarlierVariables(before);
      const signals = earlier
        .slice(0, isMap(GRAPH_KINDS[type]) ? 1 : undefined)
        .map((signal) =>
          retyped(signal, found.get(mainItem(signal)?.source ?? '') ?? {}, type, shapesIn(file)),
        );
      const tried = { ...before.tried, [before.type]: before.signals };
      return { type, signals: tried[type] ?? signals, earlier, tried };
    });
  }

  return {
    type: state.type,
    signals: state.signals,
    isEdited: state.signals !== start.signals,
    isTypeChosen: !retype.isIdle,
    nextType: retype.isPending ? retype.variables : undefined,
    change: (signals, type) => setState(({ earlier }) => ({ type, signals, earlier, tried: {} })),
    retype: (type) => retype.mutate(type, { onSuccess: (found) => takeType(type, found) }),
  };
}
