$ErrorActionPreference = 'Stop';
$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:STORYDEC_LINK);
$link.TargetPath = $env:STORYDEC_TARGET;
$link.Arguments = $env:STORYDEC_ARGUMENTS;
$link.Save();
