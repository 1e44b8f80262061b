import type { Database } from "./database.js";

/** Which samples were drawn for auditing, and people's labels. Neither is keyed by a judge, so both outlive `score`. */
export class Audits {
  constructor(private readonly database: Database) {}

  drawn(run: string): Set<string> {
    const rows = this.database.all<{ key: string }>("SELECT sample_key AS key FROM audited WHERE run = ?", [run]);
    return new Set(rows.map(({ key }) => key));
  }

  addDrawn(run: string, sampleKeys: string[]): void {
    this.database.transaction(() => {
      for (const key of sampleKeys) this.database.run("INSERT OR IGNORE INTO audited VALUES (?, ?)", [run, key]);
    });
  }

  label(verdictKey: string): string | undefined {
    return this.database.get<{ label: string }>("SELECT label FROM labels WHERE verdict_key = ?", [verdictKey])?.label;
  }

  /** All or none. A null label takes back the earlier one. */
  setLabels(labels: Map<string, string | null>): void {
    const now = new Date().toISOString();
    this.database.transaction(() => {
      for (const [key, label] of labels) {
        if (label === null) this.database.run("DELETE FROM labels WHERE verdict_key = ?", [key]);
        else this.database.run("INSERT OR REPLACE INTO labels VALUES (?, ?, ?)", [key, label, now]);
      }
    });
  }
}
