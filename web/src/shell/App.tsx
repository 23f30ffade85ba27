import { useEffect, useErrorBoundary, useMemo, useState } from "preact/hooks";
import { Design } from "../design/Design";
import { messageOf } from "../engine/client";
import { type Catalogue, loadCatalogue } from "../engine/setup";
import { Play } from "../play/Play";
import { Puzzles } from "../puzzles/Puzzles";
import { Review } from "../review/Review";
import { saveFile } from "../ui/files";
import { Problem } from "../ui/Problem";
import { currentRoute, type Route, takeHandover } from "./routes";

// bundle.js fills these in.
declare const OLDEST_BROWSERS: string;
declare const LICENCES: string;

const SCREENS = {
  play: { title: "Play", Content: Play },
  puzzles: { title: "Puzzles", Content: Puzzles },
  design: { title: "Design", Content: Design },
  review: { title: "Review", Content: Review },
};

function Screen({ route, catalogue }: { route: Route; catalogue: Catalogue }) {
  const [error] = useErrorBoundary((error) => console.error(error));
  const handed = useMemo(takeHandover, []);
  const { Content } = SCREENS[route];
  if (error) return <Problem message={`This screen failed: ${messageOf(error)}`} />;
  return <Content catalogue={catalogue} handed={handed} />;
}

export function App() {
  const [route, setRoute] = useState(currentRoute);
  const [catalogue, setCatalogue] = useState<Catalogue>();
  const [problem, setProblem] = useState<string>();

  useEffect(() => {
    addEventListener("hashchange", () => setRoute(currentRoute()));
    loadCatalogue().then(setCatalogue, (error) =>
      setProblem(
        `The engine could not start: ${messageOf(error)}. It needs at least ${OLDEST_BROWSERS}.`,
      ),
    );
  }, []);
  useEffect(() => {
    document.title = `${SCREENS[route].title} · Kings and Empires`;
    scrollTo(0, 0);
  }, [route]);

  return (
    <>
      <header class="top">
        <h1>Kings and Empires</h1>
        <nav aria-label="Screens">
          {Object.entries(SCREENS).map(([name, { title }]) => (
            <a key={name} href={`#${name}`} aria-current={name === route ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <Problem message={problem} />
        {catalogue && <Screen key={route} route={route} catalogue={catalogue} />}
        {!catalogue && !problem && <p class="muted">Loading…</p>}
      </main>
      <footer class="credit">
        Kings and Empires are games by Alex Hart. The base rules here are a reconstruction from his
        article on their variations, and may differ from his own.{" "}
        <button type="button" onClick={() => saveFile("licences.txt", LICENCES)}>
          Licences
        </button>
      </footer>
    </>
  );
}
