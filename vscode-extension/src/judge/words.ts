import { plainText } from "../plainText";
import type { Judge, Reach } from "./protocol";

const icons: Record<Reach, string> = { full: "verified-filled", partial: "unverified", pending: "loading~spin" };

export const awaitedJudge: Judge = {
  label: "Checking",
  detail: "mlird has not been through this file yet.",
  reach: "pending",
};

export function absentJudge(reason: string): Judge {
  return { label: "Not checked", detail: reason, reach: "partial" };
}

export function judgeText({ label, reach }: Judge): string {
  return `$(${icons[reach]}) ${plainText(label)}`;
}

export function judgeTooltip({ detail, offer }: Judge): string {
  return plainText(`${detail} Click to ${offer ? `check with ${offer}` : "choose a compiler"}.`);
}

/** For a screen reader, which does not see the icon. */
export function spokenJudge({ label, reach }: Judge): string {
  return `MLIR check: ${label}, ${reach}`;
}
