/** Arranges MATLAB's variables as a v7.3 file does, so that both formats give the same graphs. */
import { ArrayTree, MAX_ARRAYS, tooManyArrays } from '../binary/arrayTree.ts';
import { asPathName, unreadableArray } from '../containers/treeContainer.ts';
import { ContainerError } from '../errors.ts';
import { formatCount, MAX_GROUP_DEPTH } from '../limits.ts';
import { product } from '../slabs.ts';
import { reportProgress } from '../supervision.ts';
import type { Element } from './elements.ts';
import {
  fieldNamesOf,
  nameIn,
  numbersOfMatrix,
  readMatrix,
  textsOfMatrix,
  type Matrix,
} from './matrix.ts';

/** The members of cells and of struct arrays are kept under this group. */
const MEMBERS_GROUP = '/#refs#';

function whyUnreadable({ className, isComplex, nextPart }: Matrix): string | undefined {
  if (className === 'sparse') return 'it is a sparse matrix; save full() of it';
  if (className === 'function') return 'it is a function handle';
  if (className === 'object' || className === 'opaque') {
    // The name of an opaque class follows that of its type system.
    if (className === 'opaque') nextPart();
    const name = nameIn(nextPart());
    return `it is a MATLAB object of class ${name}; save its contents as plain arrays or a struct`;
  }
  return isComplex ? 'it holds complex numbers; save its real and imaginary parts' : undefined;
}

const membersGroupOf = (path: string): string =>
  path.startsWith(`${MEMBERS_GROUP}/`) ? `${path}{}` : MEMBERS_GROUP + path;

export class MatlabVariables extends ArrayTree {
  readonly #members = new Map<string, string[]>();
  #matrixCount = 0;

  addVariable(element: Element, isCompressed: boolean): void {
    const matrix = readMatrix(element);
    // The variable without a name holds the private data of the file's objects.
    if (matrix.name === '') return;
    const path = `/${asPathName(matrix.name)}`;
    this.#add(path, () => matrix);
    if (!isCompressed) return;
    for (const group of [path, membersGroupOf(path)]) this.noteCompressed(group, element.length);
  }

  override members(dataset: string): string[] | undefined {
    return this.#members.get(dataset);
  }

  /** A cell that holds only text is a list of texts. */
  override texts(path: string): string[] | undefined {
    const members = this.#members.get(path);
    if (!members) return super.texts(path);
    if (members.some((member) => this.#typeAt(member) !== 'text')) return undefined;
    return members.map((member) => super.texts(member)?.[0] ?? '');
  }

  #addUnreadable(path: string, problem: string, type = 'unknown', shape: number[] = []): void {
    this.addArray(path, unreadableArray(type, problem, shape));
  }

  #typeAt(path: string): string | undefined {
    return this.entry(path)?.kind === 'dataset' ? this.array(path).type : undefined;
  }

  /** A matrix that cannot be read is listed with the cause, and its neighbours stay usable. */
  #add(path: string, read: () => Matrix): void {
    reportProgress();
    if (++this.#matrixCount > MAX_ARRAYS) throw tooManyArrays();
    if (this.entry(path)) return;
    try {
      this.#addMatrix(path, read());
    } catch (error) {
      if (!(error instanceof ContainerError)) throw error;
      this.#addUnreadable(path, error.message);
    }
  }

  #addMatrix(path: string, matrix: Matrix): void {
    const { className, shape } = matrix;
    const problem = whyUnreadable(matrix);
    if (problem)
      this.#addUnreadable(path, problem, matrix.isComplex ? 'complex' : className, shape);
    else if (className === 'char') this.addStoredTexts(path, textsOfMatrix(matrix));
    else if (shape.includes(0)) this.#addUnreadable(path, 'it is empty', className, [0]);
    else if (className === 'cell' || className === 'struct') this.#addNested(path, matrix);
    else this.addArray(path, numbersOfMatrix(matrix));
  }

  #addNested(path: string, matrix: Matrix): void {
    // A cell's members lie two levels below it.
    if (path.split('/').length + 2 > MAX_GROUP_DEPTH) {
      throw new ContainerError(`it is nested deeper than the limit of ${MAX_GROUP_DEPTH} levels`);
    }
    if (matrix.className === 'cell') return this.#addLists([path], matrix);
    const fields = fieldNamesOf(matrix).map((name) => `${path}/${asPathName(name)}`);
    this.addGroup(path);
    if (fields.length === 0) return;
    if (product(matrix.shape) > 1) return this.#addLists(fields, matrix);
    for (const field of fields) this.#addMember(field, matrix);
  }

  #addMember(path: string, parent: Matrix): void {
    // The member is stepped over even if it is left out, so that the next one keeps its name.
    const element = parent.nextPart();
    this.#add(path, () => readMatrix(element));
  }

  /** A cell is one list. A struct array has a list for each field, and their members take turns. */
  #addLists(paths: string[], matrix: Matrix): void {
    const length = product(matrix.shape);
    // Half of the limit is left to the variables that follow.
    if (this.#matrixCount + length * paths.length > MAX_ARRAYS / 2) {
      const problem = `its ${formatCount(length)} members are too many; save them as one array`;
      for (const path of paths) this.#addUnreadable(path, problem, 'cell', matrix.shape);
      return;
    }
    const lists = paths.map((path) =>
      Array.from({ length }, (_, index) => `${membersGroupOf(path)}/${index + 1}`),
    );
    for (let index = 0; index < length; index++) {
      for (const list of lists) this.#addMember(list[index], matrix);
    }
    paths.forEach((path, i) => {
      const problem = `it does not hold real numbers; its members are in ${membersGroupOf(path)}`;
      this.#addUnreadable(path, problem, 'cell', matrix.shape);
      this.#members.set(path, lists[i]);
    });
  }
}
