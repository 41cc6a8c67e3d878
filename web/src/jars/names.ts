/** reports-1.4.0-SNAPSHOT.jar gives "reports", so that each build is a version of one JAR. */
export function suggestedJarName(fileName: string): string {
  return fileName
    .replace(/\.jar$/i, "")
    .replace(/ \(\d+\)$/, "")
    .replace(/-\d+\.\d.*$/, "")
    .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-");
}

/** com.acme.SalesReport gives "sales-report". */
export function suggestedJobName(className: string): string {
  return className
    .replace(/^.*[.$]/, "")
    .replace(/([\p{Ll}\d])(\p{Lu})/gu, "$1-$2")
    .toLowerCase();
}
