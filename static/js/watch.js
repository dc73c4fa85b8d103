// A read-only link keeps its token in the fragment. Hand it over once, and forget it.

const token = location.hash.slice(1);
if (token) {
  history.replaceState(null, "", location.pathname);
  document.forms.watch.token.value = token;
  document.forms.watch.submit();
}
