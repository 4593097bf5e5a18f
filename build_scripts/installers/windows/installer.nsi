; Installs for the current user alone, so it needs no administrator. __init__.py gives the values.
Unicode true
SetCompressor /SOLID lzma
SetCompressorDictSize 64
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define PROGRAM "$INSTDIR\${NAME}.exe"
!define PROJECT "GaussDesktop.Project"
!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${COMMAND}"
!define FOLDER "Programs\${NAME}"
; Windows keeps this folder on each user's PATH, which NSIS cannot edit safely once it is long.
!define ON_PATH "$LOCALAPPDATA\Microsoft\WindowsApps"

Name "${NAME}"
OutFile "${OUTPUT}"
BrandingText "${NAME} ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "${NAME} installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey CompanyName "${AUTHORS}"
VIAddVersionKey LegalCopyright "${AUTHORS}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for your account, and needs no \
    administrator.$\n$\nAn earlier version is replaced. Your projects and settings are kept."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be opened for writing.
!macro RequireClosed FILE
    ${DoWhile} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $0 "${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Close ${NAME} first." /SD IDCANCEL IDCANCEL`
            Abort "${NAME} is still open."
        ${EndIf}
    ${Loop}
!macroend

; Only what the installer put there, in case the user has saved work in the same folder.
!macro RemoveProgram
    !insertmacro RequireClosed "${PROGRAM}"
    !insertmacro RequireClosed "$INSTDIR\${COMMAND}.exe"
    RMDir /r "$INSTDIR\_internal"
    Delete "${PROGRAM}"
    Delete "$INSTDIR\${COMMAND}.exe"
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_OK "${NAME} needs Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
    StrCpy $INSTDIR "$LOCALAPPDATA\${FOLDER}"
FunctionEnd

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${BUNDLE}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"

    ; Through the variable, since a batch file cannot spell every user's name.
    CreateDirectory "${ON_PATH}"
    FileOpen $0 "${ON_PATH}\${COMMAND}.cmd" w
    FileWrite $0 '@"%LOCALAPPDATA%\${FOLDER}\${COMMAND}.exe" %*$\r$\n'
    FileClose $0

    WriteRegStr HKCU "${CLASSES}\.gauss" "" "${PROJECT}"
    WriteRegStr HKCU "${CLASSES}\${PROJECT}" "" "${NAME} project"
    WriteRegStr HKCU "${CLASSES}\${PROJECT}\DefaultIcon" "" '"${PROGRAM}",0'
    WriteRegStr HKCU "${CLASSES}\${PROJECT}\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro AnnounceFileTypes

    WriteRegStr HKCU "${ENTRY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${ENTRY}" Publisher "${AUTHORS}"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
    StrCpy $INSTDIR "$LOCALAPPDATA\${FOLDER}" ; Wherever the uninstaller has been moved to.
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\${NAME}.lnk"
    Delete "${ON_PATH}\${COMMAND}.cmd"

    ReadRegStr $0 HKCU "${CLASSES}\.gauss" ""
    ${If} $0 == "${PROJECT}"
        DeleteRegKey HKCU "${CLASSES}\.gauss"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${PROJECT}"
    DeleteRegKey HKCU "${ENTRY}"
    !insertmacro AnnounceFileTypes
SectionEnd
