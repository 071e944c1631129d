import * as vscode from "vscode";
import { plainText } from "./plainText";

/** Quick work shows no progress: it would only flash, and VS Code hides a notification that follows three others closely. */
const quietMilliseconds = 500;

/** Does the work, and shows a notification with a Cancel button once it proves slow. */
export async function withProgressIfSlow<T>(
  title: string,
  work: (token: vscode.CancellationToken, report: (message: string) => void) => Promise<T>,
): Promise<T> {
  const cancellation = new vscode.CancellationTokenSource();
  let message: string | undefined;
  let shown: vscode.Progress<{ message?: string }> | undefined;
  const result = work(cancellation.token, (text) => {
    message = plainText(text);
    shown?.report({ message });
  });
  const timer = setTimeout(() => {
    const options = { location: vscode.ProgressLocation.Notification, title: plainText(title), cancellable: true };
    void vscode.window.withProgress(options, (progress, token) => {
      shown = progress;
      if (message) progress.report({ message });
      token.onCancellationRequested(() => cancellation.cancel());
      return Promise.allSettled([result]);
    });
  }, quietMilliseconds);
  try {
    return await result;
  } finally {
    clearTimeout(timer);
    cancellation.dispose();
  }
}
