import type { SaxesAttributeNS, SaxesTagNS } from 'saxes';
import {
  type ComplexType,
  type Element,
  isAllowed,
  isComplex,
  normalise,
  type Particle,
  type SimpleType,
  typeName,
} from '../../../domain/soap/schema-model.ts';
import { quote, SchemaViolation } from './fault.ts';
import { ItemList } from './item-list.ts';
import { type ResolvePrefix, XSI, xsiProblem } from './xsi-attributes.ts';

/** Attributes and children by their local names. A repeatable child is a list; an element with attributes keeps its own text in `text`. */
export interface Tree {
  [name: string]: string | Tree | ItemList<Tree>;
}

interface Frame {
  element: Element;
  tree: Tree;
  text: string;
  /** How far the children have come in the sequence, and how often that particle has occurred. */
  place: number;
  count: number;
}

const XMLNS = 'http://www.w3.org/2000/xmlns/';
const NO_CHILDREN: readonly Particle[] = [];

const sequenceOf = ({ type }: Element): readonly Particle[] => (isComplex(type) ? type.sequence : NO_CHILDREN);
const textTypeOf = ({ type }: Element): SimpleType | undefined => (isComplex(type) ? type.text : type);
const namesOf = (particle: Particle): string => particle.elements.map(({ name }) => name).join(' or ');

/** Checks one request's root element against its type while the parser streams it, and collects its values. */
export class SchemaChecker {
  readonly root: Tree = {};
  /** How many repeatable elements it has read. */
  itemCount = 0;
  readonly #frames: Frame[] = [];

  constructor(
    tag: SaxesTagNS,
    type: ComplexType,
    private readonly namespace: string,
    private readonly resolve: ResolvePrefix,
  ) {
    this.#enter({ name: tag.local, type }, this.root, tag);
  }

  open(tag: SaxesTagNS): void {
    const parent = this.#top();
    const element = this.#advance(parent, tag.local);
    this.#enter(element, {}, tag);
    if (tag.uri !== this.namespace) {
      this.#fail(`is in ${tag.uri ? `the namespace ${quote(tag.uri)}` : 'no namespace'}. Allowed: ${this.namespace}.`);
    }
  }

  text(text: string): void {
    const frame = this.#top();
    if (textTypeOf(frame.element)) frame.text += text;
    else if (sequenceOf(frame.element).length === 0)
      this.#fail('holds text or white space. Allowed: an empty element.');
    else if (/[^ \t\r\n]/.test(text)) this.#fail('holds text. Allowed: only its child elements.');
  }

  close(): void {
    const frame = this.#top();
    const { element, tree, place, count } = frame;
    const missing = sequenceOf(element).find(({ min }, index) => index >= place && (index === place ? count : 0) < min);
    if (missing) this.#fail(`lacks ${namesOf(missing)}, which is required.`);
    const textType = textTypeOf(element);
    if (textType) tree.text = this.#checked(textType, frame.text, '');
    this.#frames.pop();
    const parent = this.#frames.at(-1);
    if (!parent) return;
    if (sequenceOf(parent.element)[parent.place]?.max === 1)
      parent.tree[element.name] = isComplex(element.type) ? tree : (tree.text as string);
    else {
      parent.tree[element.name] ??= new ItemList();
      (parent.tree[element.name] as ItemList<Tree>).push(tree);
      this.itemCount += 1;
    }
  }

  #top(): Frame {
    return this.#frames.at(-1) as Frame;
  }

  #advance(parent: Frame, name: string): Element {
    const sequence = sequenceOf(parent.element);
    const expected: string[] = [];
    for (let { place, count } = parent; place < sequence.length; place += 1, count = 0) {
      const particle = sequence[place] as Particle;
      const element = particle.elements.find((candidate) => candidate.name === name);
      if (element && count < particle.max) {
        parent.place = place;
        parent.count = count + 1;
        return element;
      }
      if (element && particle.max > 1) this.#fail(`holds too many of ${name}. Allowed: at most ${particle.max}.`);
      if (count < particle.max) expected.push(namesOf(particle));
      if (count < particle.min) break;
    }
    // What looks like an element inside a password is a piece of that password.
    const found = textTypeOf(parent.element)?.secret ? 'an element' : `the element ${quote(name)}`;
    return this.#fail(`holds ${found} out of place. Allowed here: ${expected.join(' or ') || 'no further element'}.`);
  }

  #enter(element: Element, tree: Tree, tag: SaxesTagNS): void {
    this.#frames.push({ element, tree, text: '', place: 0, count: 0 });
    const declared = isComplex(element.type) ? element.type.attributes : [];
    for (const key in tag.attributes) {
      const sent = tag.attributes[key] as SaxesAttributeNS;
      const { uri, local, value } = sent;
      if (uri === XSI) this.#checkXsi(sent, element);
      if (uri === XMLNS || uri === XSI) continue;
      const attribute = declared.find(({ name }) => name === local);
      if (!attribute)
        this.#fail(
          `has the attribute ${quote(key)}. Allowed: ${declared.map(({ name }) => name).join(', ') || 'none'}.`,
        );
      if (uri !== this.namespace) {
        this.#fail(
          `has the attribute ${local} ${uri ? 'in another namespace' : 'without a prefix'}. Allowed: a prefix bound to ${this.namespace}, as in ns1:${local}.`,
        );
      }
      tree[local] = this.#checked(attribute.type, value, `/@${local}`);
    }
    const missing = declared.find(({ name, optional }) => !optional && !(name in tree));
    if (missing) this.#fail(`lacks the attribute ${missing.name}, which is required.`);
  }

  #checkXsi(attribute: SaxesAttributeNS, { type }: Element): void {
    const isRoot = this.#frames.length === 1;
    const problem = xsiProblem(
      attribute,
      isRoot ? undefined : { uri: this.namespace, local: typeName(type) },
      this.resolve,
    );
    if (problem) this.#fail(problem);
  }

  #checked(type: SimpleType, text: string, attribute: string): string {
    const value = normalise(type, text);
    if (isAllowed(type, value)) return value;
    return this.#fail(
      `is ${type.secret ? 'too short or too long' : quote(value)}. Allowed: ${type.allowed}.`,
      attribute,
    );
  }

  #fail(problem: string, attribute = ''): never {
    const steps = this.#frames.map(({ element }, depth) => {
      const parent = this.#frames[depth - 1];
      return parent && sequenceOf(parent.element)[parent.place]?.max !== 1
        ? `${element.name}[${parent.count}]`
        : element.name;
    });
    throw new SchemaViolation(`${steps.join('/')}${attribute} ${problem}`);
  }
}
