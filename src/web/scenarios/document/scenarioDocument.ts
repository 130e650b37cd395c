/** A scenario while it is open: its edits, their undo, and their exchange with the server. */
import { createStore, type StoreApi } from 'zustand/vanilla';
import type { StoredScenario } from '../../../model/api/scenarios.ts';
import { isSame, mergeScenarios } from '../../../model/scenario/merge.ts';
import type { Scenario } from '../../../model/scenario/schema.ts';

export type Edit = (scenario: Scenario) => Scenario;

/** What must be kept in the browser while the server lacks some edits. */
export interface Unsaved {
  content: Scenario;
  /** The server's version from which `content` was made. */
  base: Pick<StoredScenario, 'version' | 'content'>;
  /** The contents that were sent and got no answer. The server may have stored one of them. */
  unanswered: Scenario[];
}

export interface DocumentState extends Unsaved {
  name: string;
  /** What a drag would make of the content if it ended now. */
  preview?: Scenario;
  past: Scenario[];
  future: Scenario[];
  /** Why the last exchange with the server failed. */
  fault?: Error;
}

export interface Remote {
  get(): Promise<StoredScenario>;
  /** Gives the new version, or nothing if `version` is no longer the latest. */
  save(version: number, content: Scenario): Promise<number | undefined>;
  /** Stores a content that conflicts with someone else's as a scenario of its own. */
  keepApart(name: string, content: Scenario): Promise<void>;
  /** Gives the reason why the server would refuse a content, if there is one. */
  refusal(content: Scenario): string | undefined;
}

const MAX_UNDO = 200;

export const isSaved = ({ content, base }: Unsaved): boolean => isSame(content, base.content);

export class ScenarioDocument {
  readonly store: StoreApi<DocumentState>;
  readonly #remote: Remote;
  #lastExchange: Promise<void> = Promise.resolve();

  constructor(remote: Remote, { name, version, content }: StoredScenario, unsaved?: Unsaved) {
    this.#remote = remote;
    const saved = { content, base: { version, content }, unanswered: [] };
    this.store = createStore<DocumentState>(() => ({
      name,
      ...(unsaved ?? saved),
      past: [],
      future: [],
    }));
  }

  get state(): DocumentState {
    return this.store.getState();
  }

  /** The reason why an edit cannot be made, if there is one. */
  refusal(edit: Edit): string | undefined {
    return this.#remote.refusal(edit(this.state.content));
  }

  /** Makes one step of undo. An edit that is refused changes nothing, and gives its reason. */
  edit(edit: Edit): string | undefined {
    const { content, past } = this.state;
    const next = edit(content);
    const refusal = this.#remote.refusal(next);
    if (!refusal && !isSame(next, content))
      this.store.setState({ content: next, past: [...past, content].slice(-MAX_UNDO), future: [] });
    return refusal;
  }

  /** Shows an edit without making it. With none, the content is shown again. */
  preview(edit?: Edit): void {
    this.store.setState({ preview: edit?.(this.state.content) });
  }

  undo(): void {
    const { content, past, future } = this.state;
    if (past.length > 0)
      this.store.setState({
        content: past.at(-1),
        past: past.slice(0, -1),
        future: [...future, content],
      });
  }

  redo(): void {
    const { content, past, future } = this.state;
    if (future.length > 0)
      this.store.setState({
        content: future.at(-1),
        past: [...past, content],
        future: future.slice(0, -1),
      });
  }

  /** Saves the edits, and takes in those of others. A failure becomes the state's `fault`. */
  exchange(): Promise<void> {
    this.#lastExchange = this.#lastExchange
      .then(() => this.#saveOrFetch())
      .then(
        () => this.store.setState({ fault: undefined }),
        (fault: Error) => this.store.setState({ fault }),
      );
    return this.#lastExchange;
  }

  async #saveOrFetch(): Promise<void> {
    for (;;) {
      if (!isSaved(this.state) && (await this.#save())) return;
      const theirs = await this.#remote.get();
      this.store.setState({ name: theirs.name });
      if (theirs.version === this.state.base.version) return;
      await this.#takeIn(theirs);
      if (isSaved(this.state)) return;
    }
  }

  async #save(): Promise<boolean> {
    const { content, base, unanswered } = this.state;
    if (!unanswered.includes(content))
      this.store.setState({ unanswered: [...unanswered, content].slice(-MAX_UNDO) });
    const version = await this.#remote.save(base.version, content);
    this.store.setState(
      version === undefined ? { unanswered } : { base: { version, content }, unanswered: [] },
    );
    return version !== undefined;
  }

  #merged(base: Scenario, mine: Scenario, theirs: Scenario): Scenario | undefined {
    const merged = mergeScenarios(base, mine, theirs);
    return merged && !this.#remote.refusal(merged) ? merged : undefined;
  }

  async #takeIn({ version, content: theirs }: StoredScenario): Promise<void> {
    const common =
      this.state.unanswered.find((sent) => isSame(sent, theirs)) ?? this.state.base.content;
    let kept = common;
    // The user can go on editing while a copy is being stored.
    while (!this.#merged(kept, this.state.content, theirs)) {
      kept = this.state.content;
      await this.#remote.keepApart(this.state.name, kept);
    }
    const { content, past, future } = this.state;
    // Undo must take back only this user's edits, so the others' enter its steps too.
    const rebased = (steps: Scenario[]): Scenario[] =>
      steps.flatMap((step) => this.#merged(kept, step, theirs) ?? []);
    const merged = this.#merged(kept, content, theirs)!;
    this.store.setState({
      content: isSame(merged, content) ? content : merged,
      base: { version, content: theirs },
      unanswered: [],
      past: rebased(past),
      future: rebased(future),
    });
  }
}
