// The fairness run of a design, with a glance at it first.
import { Cancelled, Refusal } from "../engine/client";
import type { Design, Figures, Report } from "./types";
import { Workers } from "./workers";

const MAX_PLAYERS = 8;
const REPORT_MS = 200;

/** The run of these agents is as quick as a glance. */
export const needsGlance = ({ agent }: Design) => agent !== "random" && agent !== "greedy";

export class Measurement {
  private workers = new Workers(MAX_PLAYERS);
  private lastReport = 0;

  constructor(
    private design: Design,
    private onNews: (news: Partial<Figures>) => void,
  ) {
    this.run().catch(this.fail);
  }

  pause(isPaused: boolean): void {
    this.workers.pause(isPaused);
  }

  rename(name: string): void {
    if (name !== this.design.name) this.command(name).catch(this.fail);
  }

  /** The JSON of `kings fairness`. */
  results(name: string): Promise<string> {
    this.rename(name);
    return this.workers.askCounter("results", { design: this.design });
  }

  /** The command that plays the games counted so far. */
  async command(name: string): Promise<string> {
    this.design = { ...this.design, name };
    return (await this.report()).command;
  }

  stop(): void {
    this.workers.stop();
  }

  private async run(): Promise<void> {
    const { workers, design } = this;
    const games = await workers.askCounter<number>("start", { design });
    if (needsGlance(design))
      this.onNews({ glance: await workers.askCounter("glance", { design }) });
    await workers.tellPlayers("start", { design });
    await workers.play(
      games,
      ({ isLast }) => (isLast || performance.now() - this.lastReport > REPORT_MS) && this.report(),
    );
    workers.dismissPlayers();
  }

  private async report(): Promise<Report> {
    const report = await this.workers.askCounter<Report>("report", { design: this.design });
    this.lastReport = performance.now();
    if (report.games > 0) this.onNews({ report });
    return report;
  }

  private fail = (error: unknown): void => {
    if (error instanceof Cancelled) return;
    this.stop();
    this.onNews({ problem: Refusal.of(error) });
  };
}
