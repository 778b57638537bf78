/** @file Making elements. A string is only ever text: nothing here parses markup. */

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Children} Child
 * @typedef {{[index: number]: Child, length: number, flat: unknown}} Children
 * @typedef {Record<string, string | number | boolean | null | undefined | Handler>} Attributes
 * @typedef {(event: Event) => unknown} Handler
 */

const SVG = "http://www.w3.org/2000/svg";
const HANDLERS = ["onclick", "onsubmit", "onchange", "oninput"];

/**
 * Make an element. `tag` may name classes, as in "button.card".
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 * @returns {HTMLElement}
 */
export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag.split(".")[0]), tag, attributes, children);
}

/**
 * Make an element of a picture.
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(SVG, tag.split(".")[0]), tag, attributes, children);
}

/**
 * @param {string} classes Each after a dot, as in ".primary".
 * @param {Child} label
 * @param {() => unknown} press
 * @param {Attributes} [attributes]
 * @returns {HTMLElement}
 */
export function button(classes, label, press, attributes = {}) {
  return h(`button${classes}`, { type: "button", onclick: () => press(), ...attributes }, label);
}

/**
 * Give an element these children. What is there is changed in place, so that the focus, the
 * scrolling and a finger that is already down all survive. A different `data-key` is replaced.
 * @param {Element} parent
 * @param {Child[]} children
 * @returns {void}
 */
export function draw(parent, ...children) {
  const wanted = nodesOf(children);
  wanted.forEach((node, index) => {
    const present = parent.childNodes[index];
    if (!present) parent.append(node);
    else if (!isAlike(present, node)) present.replaceWith(node);
    else if (present instanceof Element && node instanceof Element) update(present, node);
    else if (present.nodeValue !== node.nodeValue) present.nodeValue = node.nodeValue;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @type {Map<string, SVGElement>} */
const pictures = new Map();

/**
 * Give a picture that is always the same for its key, so that it is made and compared only once.
 * @param {string} key
 * @param {() => SVGElement} make
 * @returns {SVGElement}
 */
export function picture(key, make) {
  const made = pictures.get(key) ?? make();
  pictures.set(key, made);
  made.setAttribute("data-key", key);
  return /** @type {SVGElement} */ (made.cloneNode(true));
}

/**
 * Have the page show one screen.
 * @param {string} title
 * @param {HTMLElement} screen
 * @returns {void}
 */
export function showScreen(title, screen) {
  document.title = title ? `${title} · Citadels` : "Citadels";
  for (const sheet of document.querySelectorAll("dialog")) sheet.close();
  document.querySelector("main")?.setAttribute("data-title", document.title);
  document.querySelector("main")?.replaceChildren(screen);
}

/**
 * Make a form that hands over its fields, and does not leave the page.
 * @param {string} classes
 * @param {(fields: FormData, form: HTMLFormElement) => unknown} submit
 * @param {Child[]} children
 * @returns {HTMLElement}
 */
export function form(classes, submit, ...children) {
  /** @type {Handler} */
  const onsubmit = (event) => {
    event.preventDefault();
    if (event.target instanceof HTMLFormElement) submit(new FormData(event.target), event.target);
  };
  return h(`form${classes}`, { onsubmit }, children);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {T}
 */
function filled(element, tag, attributes, children) {
  for (const name of tag.split(".").slice(1)) element.classList.add(name);
  for (const [name, value] of Object.entries(attributes)) {
    // A handler that gave false would cancel the browser's default action.
    if (typeof value === "function")
      Reflect.set(element, name, (/** @type {Event} */ event) => void value(event));
    else if (value === null || value === undefined) continue;
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/**
 * @param {Child} child
 * @returns {Node[]}
 */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (child instanceof Node) return [child];
  return child || child === 0 ? [document.createTextNode(String(child))] : [];
}

/**
 * @param {Node} one
 * @param {Node} other
 * @returns {boolean}
 */
function isAlike(one, other) {
  const [key, otherKey] = [one, other].map((node) =>
    node instanceof Element ? node.getAttribute("data-key") : null,
  );
  return one.nodeName === other.nodeName && key === otherKey;
}

/**
 * @param {Element} present
 * @param {Element} wanted
 * @returns {void}
 */
function update(present, wanted) {
  if (present instanceof SVGElement && present.hasAttribute("data-key")) return;
  for (const name of present.getAttributeNames()) {
    const ownToThePerson = name === "open";
    if (!wanted.hasAttribute(name) && !ownToThePerson) present.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (present.getAttribute(name) !== value) present.setAttribute(name, value);
  }
  for (const name of HANDLERS) Reflect.set(present, name, Reflect.get(wanted, name));
  draw(present, [...wanted.childNodes]);
}
