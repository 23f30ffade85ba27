import { useEffect, useRef, useState } from "preact/hooks";

const wasForm = (): boolean => history.state?.isForm === true;

/**
 * Turns between the form for a new game and the game, as between pages: the browser's Back returns,
 * and the focus moves to what has come. `root` goes on the element around both.
 *
 * A form that Design has filled in gives way to its game, so that Back returns to the design.
 */
export function usePage(isHanded: boolean, isLaying: boolean) {
  const root = useRef<HTMLDivElement>(null);
  const [page, setPage] = useState({ wantsNew: isHanded || wasForm(), turns: 0 });

  function show(wantsNew: boolean) {
    setPage(({ turns }) => ({ wantsNew, turns: turns + 1 }));
    scrollTo(0, 0);
  }

  useEffect(() => {
    const follow = () => show(wasForm());
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  // A settlement that becomes a game has a new board too.
  useEffect(() => {
    const first = root.current?.querySelector<HTMLElement>(".new-game h2, .board-view");
    if (page.turns > 0) first?.focus({ preventScroll: true });
  }, [page, isLaying]);

  function turnTo(isForm: boolean, isFormNow: boolean) {
    if (isForm !== isFormNow && !(isHanded && page.turns === 0)) {
      history.replaceState({ isForm: isFormNow }, "");
      history.pushState({ isForm }, "");
    }
    show(isForm);
  }

  return { root, wantsNew: page.wantsNew, turnTo };
}
