// Part of each test's page. It asks for OpenGL ES, and fetches a file of the machine's when the test first looks for it.
Module['preRun'] = () => {
  ENV['SCENE2D_TEST_GLES'] = '1';
  FS.mkdir('/test');
  FS.chdir('/test');
  const lookup = FS.lookup;
  let creating = false;
  FS.lookup = (parent, name) => {
    const path = PATH.join2(FS.getPath(parent), name);
    if (creating || /^\/(test|dev|proc|scene2d-unicode)\b/.test(path))
      return lookup(parent, name);
    const request = new XMLHttpRequest();
    request.open('GET', `/machine${encodeURI(path)}`, false);
    request.overrideMimeType('text/plain; charset=x-user-defined');
    request.send();
    creating = true;
    if (request.status == 204)
      FS.mkdir(path);
    else if (request.status == 200)
      FS.writeFile(path, Uint8Array.from(request.responseText, c => c.charCodeAt(0)));
    creating = false;
    return request.status == 404 ? lookup(parent, name) : FS.lookupNode(parent, name);
  };
};
