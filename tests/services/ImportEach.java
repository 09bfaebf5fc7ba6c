/** Runs wsimport on each file. The command takes only one file, and most of its time goes into starting Java. */
public class ImportEach {
  public static void main(String[] files) throws Throwable {
    for (String file : files) {
      int status = com.sun.tools.ws.WsImport.doMain(new String[] {"-extension", "-Xnocompile", file});
      if (status != 0) System.exit(status);
    }
  }
}
