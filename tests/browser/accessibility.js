// Runs in the page, beside axe-core, for test_accessibility.py.

globalThis.audit = {
  WCAG: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],

  /** The rules whose result can change with the colours or the width. */
  VISUAL_RULES: [
    "color-contrast",
    "link-in-text-block",
    "scrollable-region-focusable",
    "target-size",
  ],

  async settle() {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    for (const animation of document.getAnimations()) {
      if (animation instanceof CSSTransition) animation.finish();
    }
  },

  /** Opens hints and answers as a learner does, then whatever else is folded. */
  async unfold() {
    for (const reveal of document.querySelectorAll("al-reveal.al-locked")) {
      reveal.querySelector("summary").click();
      reveal.querySelector("[data-testid=reveal]")?.click();
    }
    await this.settle();
    for (const details of document.querySelectorAll("article details")) details.open = true;
    await this.settle();
  },

  /** A blank answer is enough. */
  async bringUpAVerdict() {
    const check = document.querySelector("al-exercise [data-testid=check]");
    const exercise = check?.closest("al-exercise");
    check?.click();
    const giveUp = AbortSignal.timeout(60_000);
    while (exercise && !exercise.querySelector("[data-passed]")) {
      giveUp.throwIfAborted();
      await this.settle();
    }
  },

  /** axe's time grows with the elements, and most are tokens of code. Two of each kind stay. */
  thinOutTokens() {
    for (const block of document.querySelectorAll(".highlight pre > code")) {
      const counts = new Map();
      for (const token of block.querySelectorAll("span[class]:not(:has(*))")) {
        if (!/^\w{1,3}$/.test(token.className)) continue;
        const hasWord = /[\p{L}\p{N}]{2}/u.test(token.textContent);
        const kind = `${token.parentElement.className} ${token.className} ${hasWord}`;
        counts.set(kind, (counts.get(kind) ?? 0) + 1);
        if (counts.get(kind) > 2) token.replaceWith(token.textContent);
      }
      block.normalize();
    }
  },

  /** The menu is the same on every page, so each of its sections is audited on its own pages. */
  thinOutMenu() {
    const others = ".md-nav--primary > ul > .md-nav__item--nested:not(.md-nav__item--active)";
    for (const section of document.querySelectorAll(others)) section.querySelector("nav").remove();
  },

  async onDesktop() {
    await this.unfold();
    await this.bringUpAVerdict();
    this.thinOutMenu();
    this.thinOutTokens();
    return this.violations("default");
  },

  async onPhone() {
    return [...(await this.violations("slate", this.VISUAL_RULES)), ...this.overflow()];
  },

  /** Paper has no scroll bars and takes no clicks. */
  async onPaper() {
    dispatchEvent(new Event("beforeprint"));
    await this.settle();
    const faults = [...document.querySelectorAll("article *")].flatMap((element) => {
      if (!element.checkVisibility()) return [];
      const say = (what) => [`${what} on paper: ${element.outerHTML.slice(0, 150)}`];
      if (element.matches(".al-button")) return say("a button");
      // What is hidden on purpose has a box of one pixel at most.
      const isHidden = Math.min(element.clientHeight, element.clientWidth) <= 1;
      if (isHidden || getComputedStyle(element).overflow === "visible") return [];
      const wide = element.scrollWidth - element.clientWidth;
      const tall = element.scrollHeight - element.clientHeight;
      return Math.max(wide, tall) > 2 ? say(`cut off by ${wide} × ${tall} px`) : [];
    });
    return [...faults.slice(0, 3), ...this.overflow()];
  },

  async violations(scheme, rules) {
    document.body.dataset.mdColorScheme = scheme;
    scrollTo(0, 0);
    await this.settle();
    this.markOneOfEachLook();
    axe.configure({ rules: [{ id: "color-contrast", selector: "[data-audit]" }] });
    const runOnly = rules ? { type: "rule", values: rules } : { type: "tag", values: this.WCAG };
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map(({ target, failureSummary }) => {
        return `${id} (${scheme}) ${target}: ${failureSummary.split("\n")[1]}`;
      }),
    );
  },

  /** Contrast is most of axe's time, and is the same for all text of one colour on one ground. */
  markOneOfEachLook() {
    const seen = new Set();
    const visit = (element, ground) => {
      const { backgroundColor, opacity, color, fontSize, fontWeight } = getComputedStyle(element);
      const clear = backgroundColor === "rgba(0, 0, 0, 0)" && opacity === "1";
      const here = clear ? ground : `${ground} ${backgroundColor} ${opacity}`;
      const look = `${here} ${color} ${fontSize} ${fontWeight} ${element.tagName}`;
      const texts = [...element.childNodes].filter((node) => node instanceof Text);
      const text = element.value || texts.map((node) => node.data).join("");
      // axe passes over punctuation, single characters and what is scrolled out of its box.
      const { left } = element.getBoundingClientRect();
      const inView = element.checkVisibility() && left >= 0 && left < innerWidth;
      const isFirst = inView && /[\p{L}\p{N}]{2}/u.test(text) && !seen.has(look);
      element.toggleAttribute("data-audit", isFirst);
      if (isFirst) seen.add(look);
      for (const child of element.children) visit(child, here);
    };
    visit(document.body, "");
  },

  overflow() {
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth <= clientWidth) return [];
    const sticksOut = (element) => element.getBoundingClientRect().right > clientWidth;
    const culprits = [
      ...document.querySelectorAll("article *:not(pre *, .md-typeset__scrollwrap *)"),
    ].filter(sticksOut);
    return [`scrolls sideways to ${scrollWidth} px: ${culprits[0]?.outerHTML.slice(0, 200)}`];
  },
};
