/**
 * The behaviour that all typed fields share: text becomes a value only once it is finished and
 * valid.
 */
import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type ChangeEvent,
  type KeyboardEvent,
} from 'react';
import { flushSync } from 'react-dom';

/** The value that a text stands for, or the reason why it stands for none. */
export type Reading<Value> = { value: Value } | { fault: string };

interface Entry {
  text: string;
  /** The stored value's text when typing began. The entry is dropped if that changes under it. */
  replaces: string;
  /** Whether the user has tried to finish. Until then a fault may only be a number half typed. */
  isRefused: boolean;
}

interface Options<Value> {
  /** The stored value, as the field shows it. */
  text: string;
  read: (text: string) => Reading<Value>;
  onCommit: (value: Value) => void;
}

export interface EntryProps {
  value: string;
  error: string | undefined;
  onChange: (event: ChangeEvent<HTMLInputElement>) => void;
  onBlur: () => void;
  onKeyDown: (event: KeyboardEvent) => void;
  'data-entry-fault': true | undefined;
  'data-mantine-stop-propagation': true | undefined;
}

interface Binding {
  props: EntryProps;
  /** Receives the text from an input that reports its text directly, and not as an event. */
  enter: (text: string) => void;
  /** Forgets what was typed, and shows the stored value again. */
  discard: () => void;
}

/** Enter or leaving the field commits the entry, and Escape takes it back. */
export function useEntry<Value>({ text, read, onCommit }: Options<Value>): Binding {
  const [entry, setEntry] = useState<Entry>();
  if (entry?.isRefused && entry.replaces !== text) setEntry(undefined);
  const reading = entry && read(entry.text);
  const fault = reading && 'fault' in reading ? reading.fault : undefined;
  // A commit can unmount the field before it renders again, and unmounting would commit once more.
  const closed = useRef<Entry>(undefined);

  function discard(): void {
    closed.current = entry;
    setEntry(undefined);
  }

  function enter(typed: string): void {
    setEntry({ replaces: text, isRefused: false, ...entry, text: typed });
  }

  function finish(): void {
    if (!entry || !reading || entry === closed.current) return;
    if ('fault' in reading) return setEntry({ ...entry, replaces: text, isRefused: true });
    discard();
    // A value is shown rounded, so an entry that changes nothing must not replace it.
    if (entry.text !== text) onCommit(reading.value);
  }

  useFinishOnLeaving(entry !== undefined, finish);

  function onKeyDown(event: KeyboardEvent): void {
    if (!entry || event.nativeEvent.isComposing) return;
    if (event.key === 'Enter') {
      finish();
      if (fault) event.preventDefault();
    } else if (event.key === 'Escape') {
      discard();
      event.stopPropagation();
    }
  }

  return {
    enter,
    discard,
    props: {
      value: entry?.text ?? text,
      error: entry?.isRefused ? fault : undefined,
      onChange: ({ currentTarget }) => enter(currentTarget.value),
      onBlur: finish,
      onKeyDown,
      'data-entry-fault': fault === undefined ? undefined : true,
      // Mantine's dialogs and drawers leave Escape to an element with this attribute.
      'data-mantine-stop-propagation': entry && true,
    },
  };
}

/**
 * A field can be left without losing the focus first: by a press on a canvas, by a reload, or by
 * being unmounted, as Back and a scrolling table do.
 */
function useFinishOnLeaving(isOpen: boolean, finish: () => void): void {
  const finishLatest = useEffectEvent(finish);
  useEffect(() => {
    if (!isOpen) return undefined;
    const onLeave = (event: Event): void => {
      if (event.target !== document.activeElement) flushSync(() => finishLatest());
    };
    const listening = new AbortController();
    for (const type of ['pointerdown', 'beforeunload', 'popstate'])
      window.addEventListener(type, onLeave, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [isOpen]);
  useEffect(() => () => finishLatest(), []);
}
